# Keeps Codex CLI from starting this skill by itself. It ignores `disable-model-invocation`.
# @tackle-version 0.1.0
policy:
  allow_implicit_invocation: false
