packages:
  - packages/*
  - examples
  - tests
  - bench

allowBuilds:
  "@google/genai": false
  esbuild: false
  protobufjs: false

# scripts/bootstrap installs; a script run should not.
verifyDepsBeforeRun: false
