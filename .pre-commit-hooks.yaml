- id: ctxtare
  name: ctxtare
  description: Audit what coding agents load from the repository
  language: node
  entry: ctxtare --no-global
  # Deleting or renaming any file can break an import or a path in the instructions.
  always_run: true
  pass_filenames: false

- id: ctxtare-skills
  name: ctxtare (skills)
  description: Check each changed skill, wherever it lies
  language: node
  entry: ctxtare --no-global
  files: (^|/)SKILL\.md$
  require_serial: true
