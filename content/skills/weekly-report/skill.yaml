skill_name: weekly-report
version: "1.0.1"
description: 把一周或两周的零散记录整理成周报，写明完成的工作、风险和下周计划。当用户说“写周报”“总结本周工作”或“汇报这周的进展”时使用。不适用于单日的日报、年终述职或绩效评价。

metadata:
  tags: "周报, 汇报"
  owner: engineering-team
  category: Reports

trigger:
  intent:
    - 写周报
    - 总结本周工作
    - 汇报这周的进展
    - 写双周报
  context_required:
    - 起止日期，默认为本周一到今天
    - 这段时间的工作记录，可以是文件，也可以是用户的口述

steps:
  - step: 1
    action: 收集记录
    method: 读取用户给出的材料，只保留起止日期之内的内容。
  - step: 2
    action: 按事项归并
    method: 同一件事只写一条，写结果而不写过程。数字照录，不要估算。
  - step: 3
    action: 找出风险
    method: 列出延期或受阻的事项，写明影响和需要谁来协助。
  - step: 4
    action: 写下周计划
    method: 只写记录里提到的安排和尚未完成的事项。
  - step: 5
    action: 请用户确认
    method: 把草稿交给用户过目。如果要代为发送，先请用户确认内容和收件人。

output_format: |
  周报是 Markdown，标题为“周报”加起止日期，下分“本周完成”“风险与求助”“下周计划”三节。
  每节最多五条，每条一句话；没有内容的一节写“无”。

  ### 示例

  用户说：“这是我这周的记录，帮我写周报。”
  记录见 [examples/notes.md](examples/notes.md)，写成的周报见 [examples/report.md](examples/report.md)。

  ### 错误处理

  - 没有任何记录：请用户说出本周做的两三件事，不要编造。
  - 文件打不开：告诉用户是哪个文件，先用其余的材料来写。
  - 记录互相矛盾：采用日期较晚的一条，并提醒用户核对。

tool_dependencies:
  required: [Read]
  forbidden: [WebSearch]
