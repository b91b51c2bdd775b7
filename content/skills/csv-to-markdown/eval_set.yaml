test_cases:
  - input: Make a table for the README out of prices.csv
    expect_skill: csv-to-markdown
    expect_not_skill: merge-notes
    expect_output_contains: ["| ---"]
  - input: I exported a spreadsheet and need the rows in our wiki
    expect_skill: csv-to-markdown
  - input: Format this tab-separated data so that I can paste it into an issue
    expect_skill: csv-to-markdown
  - input: Show this TSV as a table
    expect_skill: csv-to-markdown
  - input: Convert these comma-separated values for the docs
    expect_skill: csv-to-markdown
