test_cases:
  - input: Here are eight links, write one briefing that covers them all
    expect_skill: reading-digest
    expect_not_skill: page-summary
    expect_output_contains: [Overview]
  - input: Catch me up on the bookmarks I saved this month
    expect_skill: reading-digest
  - input: What themes do these articles have in common?
    expect_skill: reading-digest
  - input: Prepare a roundup of these posts for the team
    expect_skill: reading-digest
  - input: Go through this list of sources and tell me where they disagree
    expect_skill: reading-digest
    expect_not_skill: merge-notes
