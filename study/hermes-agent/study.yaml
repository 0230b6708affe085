format: 1
title: Hermes Agent
description: >-
  An agent that writes and keeps its own skills also keeps whatever gets into them. This study reads what the
  defences of Hermes Agent 0.8.0 really do, layer by layer. Its lessons and records are model-written, from the
  source alone: nothing was run.
upstream: https://github.com/NousResearch/hermes-agent
commit: "86960cdbb0148145890e2ee90b4e157fa899f6e1"
include: ["**/*.py"]
areas:
  - name: admission
    title: What may become a skill
    paths: ["tools/skill*.py", "hermes_cli/skills_hub.py"]
  - name: execution
    title: What a skill may run
    paths:
      - tools/approval.py
      - tools/tirith_security.py
      - tools/terminal_tool.py
      - tools/code_execution_tool.py
      - tools/environments/*.py
  - name: exposure
    title: What a skill may see and reach
    paths: [tools/env_passthrough.py, tools/credential_files.py, tools/url_safety.py, agent/redact.py]
