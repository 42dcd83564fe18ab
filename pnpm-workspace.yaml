# esbuild works from its platform package; its install script is not needed.
allowBuilds:
  esbuild: false
