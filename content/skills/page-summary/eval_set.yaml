test_cases:
  - input: Can you summarise the article at this link for me?
    expect_skill: page-summary
    expect_not_skill: reading-digest
  - input: I have no time to read this, just give me the gist
    expect_skill: page-summary
  - input: What does this web page say?
    expect_skill: page-summary
  - input: Pull the key facts out of the HTML file I saved
    expect_skill: page-summary
    expect_output_contains: [Source]
  - input: What is the main point of this blog post?
    expect_skill: page-summary
