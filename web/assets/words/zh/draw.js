// The words of checking a draw.

/** @type {typeof import("../en/draw.js").default} */
export default {
  check: "一键核验",
  checking: "正在核验抽签",
  progress: (read, all) => `${read} / ${all}`,
  size: (megabytes) => `将下载约 ${megabytes} MB。`,
  unread: "证明文件未能完整下载，尚未核验。请重试。",

  passed: "核验通过",
  rank: (rank, of, units) => `在所选规格的 ${of} 个签号中，您排第 ${rank} 位。前 ${units} 位中签。`,
  gap: "",
  follows: (entries) => `您的浏览器已为全部 ${entries} 个签号重新排序，得出的中签名单与商家一致。`,
  sameSecret: "决定排序的密钥，正是本设备首次看到这场抽签时商家已承诺的那一个。",
  unseenSecret: "决定排序的密钥与上方的承诺值相符，请再与登记邮件中的承诺值比对。",
  noBeacon: "本场未使用公开随机源，因此无法证明商家没有自行添加签号来左右结果。",
  beacon: "只要上方的随机值与其来源一致，且在本设备看到名单哈希值之后才产生，就没有人能左右结果。",
  beaconUnseen: "只要上方的随机值与其来源一致，且在名单哈希值公布之后才产生，就没有人能左右结果。",

  failed: "核验未通过",
  faults: {
    secret: "密钥与承诺值不符。",
    entries: "登记名单与其哈希值不符。",
    twice: "有签号重复出现。",
    winners: "中签名单与排序结果不符。",
  },
  changed: {
    commitment: "承诺值与商家此前公布的不同。",
    beacon: "公开随机源与商家此前指定的不同。",
    entriesHash: "登记名单的哈希值与商家此前公布的不同。",
    units: "名额数量与商家此前公布的不同。",
    round: "随机源的轮次与商家此前指定的不同。",
  },
  otherSale: "这份证明属于另一场发售。",
  otherValue: "证明中的随机值与本页显示的不同。",
  missing: (entry) => `所选规格的名单中没有您的签号 ${entry}。除非您曾在其他设备上退出，否则即属异常。`,
  complain: "请下载证明文件，保留登记邮件，并要求商家作出解释。",
};
