# 按同事的说法写下请求。`skillmanac test` 会检查每条请求落到哪个技能。
test_cases:
  - input: «quote .Words»
    expect_skill: «quote .Name»
  - input: 秘鲁的首都在哪里
    expect_not_skill: «quote .Name»
