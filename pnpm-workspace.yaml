packages:
  - packages/*
  - apps/*

# These ship their binaries inside the package, so no install script needs to run.
allowBuilds:
  better-sqlite3: false
  esbuild: false

# Version 12 would download or compile its binary.
overrides:
  '@langchain/langgraph-checkpoint-sqlite>better-sqlite3': 'catalog:'
  # A second version would give the apps another copy of LangChain than the adapter has.
  '@opentelemetry/api@<1.10': ^1.10.0

verifyDepsBeforeRun: false

catalog:
  '@langchain/core': ^1.5.7
  '@langchain/langgraph': ^1.8.3
  '@openai/agents': ^0.20.0
  '@openai/agents-core': ^0.20.0
  better-sqlite3: ^13.3.0
  langchain: ^1.6.16
  zod: ^4.7.4

# Some dependencies offer instructions for coding agents, which this workspace does not install.
skills:
  dirs: []
