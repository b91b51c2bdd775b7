# yaml-language-server: $schema=«.»
# Every setting is optional. An editor that reads the schema lists them all.

# title: Team skills
# description: What our agents know how to do.
# language: zh
# accent: "#0b6e4f"
# logo: logo.svg
# intro: intro.md
# links:
#   - label: Ask for a skill
#     url: https://example.com/requests
# exclude:
#   - template
