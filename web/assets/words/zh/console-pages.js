// The console's words for the merchant's own pages.

/** @type {typeof import("../en/console-pages.js").default} */
export default {
  lead: "经营者信息、交易条款、隐私政策、退换货说明等页面。商店页脚会链接到每个页面。",
  none: "还没有页面。本系统不附带任何法律文本，请按所在地的要求自行撰写。",
  add: "新建页面",
  title: "标题",
  address: "网址",
  slug: "网址中的名称",
  slugHint: "例如填 terms，网址即为 /pages/terms。发布后不能修改。",
  text: "正文",
  textHint: "使用 Markdown：## 标题、**加粗**、- 列表项、[链接](https://…)。HTML 会按原文显示。",
  atCheckout: "结算时显示",
  atCheckoutHint: "作为交易条款，显示在付款按钮上方。",
  preview: "预览",
  view: "查看页面",
  publish: "发布页面",
  save: "保存页面",
  published: "页面已发布。",
  saved: "页面已保存。",
  deleteTitle: (title) => `删除“${title}”？`,
  deleteMessage: "正文将被永久删除，指向它的链接也会失效。",
  deletePage: "删除页面",
  deleted: "页面已删除。",
};
