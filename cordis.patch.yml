# The workbench's row. To change a setting, override the row in your profile's cordis.patch.yml:
#
#   - id: mcp-workbench
#     config:
#       outputLanguage: zh
#
# A setting that is left out keeps the default shown here. One that is out of range never stops
# dsh: /mcp names it.
- insert:
    - id: mcp-workbench
      name: dsh-mcp-workbench
      config:
        # Offers the model the mcp_probe tool. Its findings are shown only to you.
        probeEnabled: true
        # How long one probe may take: 1 to 300000.
        probeTimeoutMs: 10000
        # How many probe records the page shows: 1 to 100.
        maxProbes: 10
        # Above 0, the page also re-reads on this timer: 0 to 3600000.
        refreshIntervalMs: 0
        # en, zh, es, pt or hi.
        outputLanguage: en
        # Probes streamable-http servers periodically, never stdio ones.
        passiveProbeEnabled: false
        # The time between those probes: 1000 to 3600000.
        passiveProbeIntervalMs: 60000
        # false refuses trial calls, and browsing that would go outside dsh's tool policy.
        trialEnabled: true
        # How long one trial call may take: 1 to 600000.
        trialTimeoutMs: 120000
        # /mcp cuts a longer result and says so: 1000 to 500000.
        trialMaxResultChars: 60000
        # false refuses every write to a config file. Previews still work.
        writeEnabled: true
        # Checks that dsh applied a write.
        writeVerifyEnabled: true
        # How long that check waits: 100 to 30000.
        writeVerifyTimeoutMs: 10000
        # How many backups of a written file are kept: 1 to 50.
        backupCount: 5
        # Servers for the catalog. A known id replaces that entry, and a new one is added:
        # {id, name, description, transport, command or url, args?, envKeys?, headerKeys?, tags?}
        catalogEntries: []
        # Keeps a log of events, free of secrets, under mcp-workbench/<profile>/ in the dsh home.
        eventLogEnabled: true
        # The size in bytes at which that log is rotated.
        eventLogMaxBytes: 67108864
