test_cases:
  - input: 这两周的工作总结一下
    expect_skill: weekly-report
    expect_not_skill: daily-report
    expect_output_contains: [下周计划]
  - input: 周五了，要向领导汇报这周的进展
    expect_skill: weekly-report
  - input: 把这些零散记录整理成本周小结
    expect_skill: weekly-report
    expect_not_skill: daily-report
  - input: 写一下本周完成了什么，下周打算做什么
    expect_skill: weekly-report
  - input: 帮我回顾一周的工作和风险
    expect_skill: weekly-report
    expect_not_skill: contract-review
