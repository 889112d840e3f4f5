// The words of <seckill-sale>.

/** @type {typeof import("../en/embed.js").default} */
export default {
  notAllowed: (origin) => `本网站尚不能显示此活动。商家需将 ${origin} 加入 SECKILL_ALLOWED_ORIGINS。`,
  noSale: (id) => `商店中没有活动“${id}”，它可能已被撤下。`,
  noSignIn: "未能为您登录此活动。",
};
