// What the scripts say, in the site's language.

const english = {
  /** @param {number} n */
  found: (n) => (n === 1 ? "1 skill matches" : `${n.toLocaleString("en")} skills match`),
  none: "No skill matches. Try other words.",
  weak: "Nothing matches well. These come closest.",
  failed: "The search index could not be loaded. Check the connection, then press Enter.",
  more: "Show more",
  notFor: "Not for this: ",
  deprecated: "Deprecated",
  copy: "Copy",
  copied: "Copied",
  agent: "Agent to install for",
  anyAgent: "Choose the agent when it runs",
};

/** @type {typeof english} */
const chinese = {
  found: (n) => `${n.toLocaleString("en")} 个技能匹配`,
  none: "没有匹配的技能，请换个说法。",
  weak: "没有很匹配的技能，以下是最接近的。",
  failed: "搜索索引加载失败。请检查网络后按回车键重试。",
  more: "显示更多",
  notFor: "不适用于此：",
  deprecated: "已弃用",
  copy: "复制",
  copied: "已复制",
  agent: "安装到哪个智能体",
  anyAgent: "运行时再选择智能体",
};

export const words = document.documentElement.lang.startsWith("zh") ? chinese : english;
