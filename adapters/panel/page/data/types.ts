// The documents of the API, as far as the page reads them.

export type Verdict = 'ok' | 'unknown' | 'warning' | 'critical';
export type Transport = 'stdio' | 'streamable-http' | 'unknown';
export type Layer = 'bundle' | 'profile' | 'home' | 'patch';
export type Request = { verb: string; [member: string]: unknown };

export interface Notice {
  code: string;
  message: string;
  field?: string;
  retryLayer?: Layer;
  diagnoses?: Diagnosis[];
}

export interface Place {
  file: string | null;
  line: number | null;
  layer?: Layer | null;
}

export interface Diagnosis {
  code: string;
  message: string;
  advice: string;
  evidence: string[];
  fix: { operation: string; description: string } | null;
}

export interface Probe {
  ok: boolean;
  at: number;
  durationMs: number;
  protocolVersion: string | null;
  serverInfo: string | null;
  exitCode: number | null;
  signal: string | number | null;
  httpStatus: number | null;
  stderrTail: string | null;
  phases: {
    phase: 'start' | 'connect' | 'tls' | 'handshake' | 'listing' | 'request';
    durationMs: number;
  }[];
}

export interface Server extends Place {
  key: string;
  name: string;
  transport: Transport;
  target: string;
  enabled: boolean | null;
  preset: string | null;
  managed: boolean;
  /** Where it is edited, if not here. */
  readOnly: Notice | null;
  declaredAt: Place;
  writeLayer: 'profile' | 'home';
  status:
    | 'unknown'
    | 'connecting'
    | 'connected'
    | 'waiting'
    | 'exhausted'
    | 'disposed'
    | 'waiting-authorization'
    | 'waiting-credentials';
  statusSource: 'derived' | 'observed' | 'seam';
  toolCount: number | null;
  estimatedTokens: number | null;
  reconnects: number | null;
  lastError: string | null;
  probe: Probe | null;
  verdict: Verdict;
  diagnoses: Diagnosis[];
  recent: { at: number; verdict: Verdict }[];
}

export interface Span {
  from: number;
  to: number;
}

export interface PageFacts {
  mode: 'embedded' | 'monitor' | 'replay';
  profile: string | null;
  language: string;
  refreshIntervalMs: number;
  allows: Record<
    'probe' | 'reconnect' | 'share' | 'trial' | 'browse' | 'preview' | 'write',
    boolean
  >;
  range: Span | null;
}

export interface Problem extends Notice, Place {
  severity: 'warning' | 'error';
  stops: 'dsh' | 'server' | null;
}

export interface Snapshot {
  servers: Server[];
  problems: Problem[];
  logWarning: Notice | null;
  dsh: { version: string; source: string } | null;
  page: PageFacts;
}

export interface Word {
  text: string;
  hidden: boolean;
  expression: boolean;
}

export interface Variable {
  name: string;
  expression: string | null;
}

export interface Config {
  transport: Transport;
  command: Word[];
  url: Word | null;
  cwd: Word | null;
  env: Variable[];
  headers: Variable[];
  other: { key: string; value: unknown; hidden: boolean }[];
}

export interface Tool {
  name: string;
  rawName: string | null;
  description: string;
  estimatedTokens: number;
}

export interface Details extends Server {
  probes: { at: number; ok: boolean; durationMs: number; code: string | null }[];
  toolChanges: { tool: string; what: string; before: string; after: string; message: string }[];
  tools: Tool[] | null;
  capabilities: {
    name: 'tools' | 'resources' | 'prompts';
    offered: boolean | null;
    passed: boolean | null;
    message: string;
  }[];
  browseStartsProcess: boolean;
  resourcesThroughHost: boolean;
  config: Config | null;
}

/** What a server answered. `result` is its own JSON, so nothing about its shape is certain. */
export interface Result {
  route: 'host' | 'direct' | 'second-copy';
  durationMs: number;
  result: Record<string, unknown> | null;
  text: string;
  images: { mimeType: string; data: string }[];
  cutAt: number | null;
  textCut: boolean;
  warning: Notice | null;
  isError?: boolean;
}

export interface PastWrite {
  operation: 'add' | 'edit' | 'enable' | 'disable' | 'undo' | 'fix' | 'import' | 'repair';
  server: string;
  file: string;
  fragment: string;
  backup: string | null;
}

export interface Write extends PastWrite {
  state: 'unchanged' | 'previewed' | 'refused' | 'verified' | 'unverified' | 'pending';
  notes: Notice[];
  approval?: string;
  newOrigin: string | null;
  /** The words of a command that holds a whole command line. */
  commandWords?: string[] | null;
  tested: Server | null;
  copy: (Place & { kind: 'fragment' | 'keys'; text: string; masked: boolean }) | null;
}

export interface CatalogEntry {
  id: string;
  name: string;
  description: string;
  transport: Transport;
  target: string;
  envKeys: string[];
  headerKeys: string[];
  needsFolder: boolean;
  tags: string[];
}

export interface Moment {
  at: number;
  server: string | null;
  kind: string;
  message: string;
}

export interface Outage {
  from: number;
  to: number | null;
  code: string;
  message: string;
  configChange: Moment | null;
}

export interface Timeline {
  from: number;
  at: number;
  timeline: Moment[];
  unobserved: Span[];
  servers: { key: string; name: string; uptime: number | null; outages: Outage[] }[];
}
