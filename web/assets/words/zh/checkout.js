/** @type {typeof import("../en/checkout.js").default} */
export default {
  address: {
    title: "收货地址",
    labels: {
      name: "收货人",
      country: "国家或地区",
      line1: "详细地址",
      line2: "门牌、楼层或公司（选填）",
      city: "城市",
      region: "省或州",
      postcode: "邮政编码",
      email: "邮箱",
      phone: "电话（选填）",
    },
    required: (label) => `请填写${label}。`,
    reasons: {
      not_an_email: "邮箱格式不正确。",
      not_a_country: "无法识别该国家或地区，请重新选择。",
      too_long: ({ most }) => `最多 ${most} 个字符。`,
      not_one_line: "含有无法使用的字符。",
      has_nul: "含有无法使用的字符。",
    },
    chooseCountry: "请选择",
    toPayment: "去付款",
    placeFree: "确认免费订单",
    save: "保存地址",
    change: "修改地址",
    keep: "保留原地址",
  },

  pay: {
    title: "付款",
    labels: { "Bank transfer": "银行转账", "Test payment": "模拟付款" },
    online: (label, total) => `支付 ${total} · ${label}`,
    manual: (label) => label,
    manualHint: "由您汇款，商家确认到账。",
    longerHold: (time) => `选择后，付款时间为 ${time}。`,
    none: "本店不在此页收款，请在保留时间结束前联系商家付款。",
    busy: "当前付款人数较多。请留在本页，我们会继续尝试，等待不占用保留时间。",
    confirming: "正在确认付款…",
    unconfirmed: "尚未确认到款。如已付款，请勿重复支付，到账后本页会自动更新。",
  },

  bank: {
    title: "请完成银行转账",
    amount: "金额",
    reference: "转账附言",
    deadline: "最迟到账时间",
    hint: "请准确填写附言。商家确认到账后，订单会显示为已付款。",
    short: (arrived, rest) => `目前只收到 ${arrived}，订单尚未付清。请在保留时间结束前补足 ${rest}，否则已收款项将退回。`,
    rest: "还需汇款",
    otherWays: "或改用其他方式付款",
  },

  outcomes: {
    paid: "谢谢！订单已付款，商家将为您发货。",
    shipped: "您的订单已在路上。",
    refund_due: "款项将退还给您，正在等待商家完成退款。",
    refunded: "款项已退回，可能需要几天到账。",
  },
  free: "谢谢！订单已确认，无需付款。",
  needsAddress: "订单已付款，请填写收货地址。",
  backToSale: "返回活动",

  shipment: { title: "物流", carrier: "快递公司", tracking: "运单号", shipped: "发货时间" },

  money: {
    title: "付款与退款",
    paidBy: (label) => `已付款 · ${label}`,
    received: "已收到付款",
    refunds: { pending: "退款中", succeeded: "已退款", failed: "退款延迟" },
    partial: "这是部分退款。",
    returned: (units) => `退货 ${units} 件。`,
    failed: "退款未成功，商家仍需退还这笔款项。",
    reasons: {
      late_payment: "您的款项在保留时间结束后才到账，商品已无法提供。",
      duplicate_payment: "付款超过了订单金额，多付的款项将退回。",
      wrong_amount: "付款金额与订单金额不符，将全额退回。",
    },
    disputes: {
      open: "这笔付款存在争议，您的银行正在调查。",
      won: "争议已结束，付款有效。",
      lost: "争议裁定对您有利，银行将退还款项。",
    },
  },
};
