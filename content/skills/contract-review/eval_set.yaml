test_cases:
  - input: 供应商发来一份协议，帮我看看有没有坑
    expect_skill: contract-review
    expect_output_contains: [结论, 问题清单]
  - input: 我们是甲方，这份采购合同能签吗
    expect_skill: contract-review
  - input: 违约金每天百分之一是不是太高了
    expect_skill: contract-review
  - input: 签字之前检查一下还缺哪些条款
    expect_skill: contract-review
  - input: 这份服务协议哪里对我们不利，该怎么修改
    expect_skill: contract-review
    expect_not_skill: weekly-report
