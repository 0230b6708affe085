format: 1
title: DeepSeek Harness
description: >-
  How an agent harness decides what the model sees and what the host may run, read from the source of
  release 0.1.1-rc.2. The lessons, records and checklist are model-written, and nothing upstream was run.
upstream: https://github.com/deepseek-ai/deepseek-harness
commit: "aa6c361a972c8369148dea7380bb5c21c24e07ec"
include: ["**/*.{ts,tsx,js,mjs,cjs,css,sql,py,sh,c,cpp,html}"]
areas:
  - name: model-view
    title: What the model sees
    paths:
      - packages/core/{system-prompt,tools,agent-loop,session}/src/**
      - packages/context/*/src/**
    keywords: [prompt, persona, compaction]
  - name: execution
    title: What the host may execute
    paths:
      - packages/core/tools/src/**
      - packages/{sandbox,shell,fs,mcp}/*/src/**
      - packages/interaction/{user-approval,permission-presets}/src/**
    keywords: [approval, permission, sandbox]
  - name: assembly
    title: How it is assembled and extended
    paths:
      - apps/cli/src/**
      - packages/{boot,bundle,hooks,preset}/*/src/**
      - vendor/{cordis,loader,include}/src/**
    keywords: [profile, plugin, hook]
