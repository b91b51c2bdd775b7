test_cases:
  - input: I have twelve meeting files and want a single document
    expect_skill: merge-notes
  - input: Combine everything in my journal folder
    expect_skill: merge-notes
    expect_not_skill: reading-digest
  - input: Join these Markdown chapters and fix the heading levels
    expect_skill: merge-notes
    expect_not_skill: csv-to-markdown
  - input: Put my lecture notes together in one file
    expect_skill: merge-notes
  - input: Stitch monday.md and tuesday.md into one document
    expect_skill: merge-notes
