# Requests as colleagues would word them. `skillmanac test` checks which skill each one reaches.
test_cases:
  - input: «quote .Words»
    expect_skill: «quote .Name»
  - input: what is the capital of Peru
    expect_not_skill: «quote .Name»
