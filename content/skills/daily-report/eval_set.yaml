test_cases:
  - input: 快下班了，看看我今天都做了什么
    expect_skill: daily-report
    expect_not_skill: weekly-report
    expect_output_contains: [今日完成, 明日计划]
  - input: 把昨天的 git 提交整理一下发给组长
    expect_skill: daily-report
  - input: 明早站会我该说些什么
    expect_skill: daily-report
  - input: 按提交记录写一下这一天的工作
    expect_skill: daily-report
    expect_not_skill: weekly-report
  - input: 今天提交了哪些改动，帮我列出来
    expect_skill: daily-report
