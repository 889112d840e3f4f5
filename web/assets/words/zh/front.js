/** @type {typeof import("../en/front.js").default} */
export default {
  title: "限时秒杀",
  emptyTitle: "暂无活动",
  empty: "下一场即将到来，敬请期待。",
  byTime: "按场次浏览",
  tabs: { open: "进行中", later: "更多场次", ended: "往期" },
  sections: { open: "正在进行", later: "更多场次", ended: "过去一周" },
  products: (count) => `${count} 款商品`,
  buy: "去抢购",
  enter: "去登记",
  join: "去排队",
  view: "查看",
  previous: "上一页",
  next: "下一页",
  pageOf: (page, pages) => `第 ${page} 页，共 ${pages} 页`,
};
