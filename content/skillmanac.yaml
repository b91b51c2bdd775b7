title: Everyday skills
description: Small skills that work, and that show how a good one is written.
intro: intro.md
exclude:
  - /tests
