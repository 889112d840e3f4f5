/** @type {typeof import("../en/account.js").default} */
export default {
  cancel: "取消",
  toAccount: "前往我的账户",

  fields: {
    email: "邮箱",
    newEmail: "新邮箱",
    password: "密码",
    currentPassword: "当前密码",
    newPassword: "新密码",
    passwordHint: "至少 8 个字符。",
    code: "两步验证码",
    codeHint: "身份验证器中的 6 位数字，或一个恢复码。",
    codeNeeded: "该账户已开启两步验证，请输入验证码。",
  },

  faults: {
    email: "邮箱格式不正确。",
    password: "当前密码不正确。",
    new_password: "密码须为 8 至 256 个字符，且不能是常见密码。",
    code: "验证码有误或已被使用，请试下一个。",
  },

  signIn: {
    lead: "开售前先登录，开抢快人一步。",
    noAccount: "还没有账户？",
    forgot: "忘记密码？",
    mismatch: "邮箱或密码不正确。",
    blocked: "该账户已被商家停用。",
  },

  signUp: {
    lead: "只需邮箱和密码。",
    haveAccount: "已有账户？",
    sent: (email) => `邮件即将送达 ${email}，内有验证码；如果该邮箱已注册，邮件中会说明。`,
    sentBefore: (email) => `我们已多次向 ${email} 发送邮件，请使用最新一封中的验证码。`,
    code: "邮件中的验证码",
    codeHint: "6 位数字，一小时内有效。",
    finish: "完成注册",
    wrongCode: "验证码与邮件中的不符，或已过期。",
    sendAgain: "重新发送",
    sentAgain: "新的邮件即将送达。",
    otherEmail: "更换邮箱",
    onHold: "商店暂停营业，暂时无法注册，请稍后再试。",
  },

  forgot: {
    title: "重置密码",
    lead: "输入账户的邮箱，我们会给您发送链接。",
    send: "发送链接",
    remembered: "想起来了？",
    sentTitle: "请查收邮件",
    sent: (email) => `如果 ${email} 已注册，链接即将送达，一小时内有效。`,
    waitsLead: "本店暂时无法发送邮件，链接无法立即发出，请联系商家。",
    waitsTitle: "链接尚未发出",
    waits: (email) => `如果 ${email} 已注册，只有商家在一小时内开通邮件服务，链接才会发出。请联系商家。`,
  },

  deadLink: {
    title: "链接已失效",
    lead: "链接已过期、已被使用，或没有复制完整。",
  },

  reset: {
    title: "设置新密码",
    lead: "所有设备都将退出登录。",
    save: "保存密码",
    doneTitle: "密码已修改",
    done: "请用新密码登录。",
    askAgain: "重新获取链接",
  },

  confirm: {
    title: "验证邮箱",
    lead: "请确认这是您的邮箱，并将它用于您的账户。",
    action: "确认邮箱",
    taken: "该邮箱已被其他账户使用。",
    doneTitle: "邮箱已验证",
    done: "谢谢，今后的邮件会发到这个邮箱。",
  },

  invitation: {
    title: "加入商店团队",
    lead: "请设置密码。如果受邀邮箱已在本店注册，请输入该账户的密码。",
    accept: "接受邀请",
    mismatch: "该邮箱已注册，但密码不正确。",
    doneTitle: "您已加入团队",
    done: "您已登录。请开启两步验证，保护商店安全。",
  },

  email: {
    title: "邮箱",
    confirmed: "已验证",
    unconfirmed: "未验证",
    resend: "重新发送链接",
    change: "更换邮箱",
    changeLead: "打开我们发到新邮箱的链接后，更换才会生效。",
    send: "发送链接",
    sent: (email) => `链接已发送至 ${email}，请在 24 小时内打开确认。`,
    changeWaitsLead: "打开发到新邮箱的链接后，更换才会生效，但本店暂时无法发送邮件。",
    waits: (email) => `本店暂时无法发送邮件。如果 24 小时内恢复，链接将发送至 ${email}。`,
  },

  password: {
    title: "密码",
    lead: "修改后，其他设备将退出登录。",
    change: "修改密码",
    save: "保存密码",
    changed: "密码已修改，其他设备已退出登录。",
  },

  twoStep: {
    title: "两步验证",
    on: "已开启",
    off: "未开启",
    offLead: "登录时除密码外，还需输入身份验证器中的验证码。",
    onLead: "登录需要密码和身份验证器中的验证码。",
    setUp: "开始设置",
    next: "继续",
    scan: "用身份验证器扫码，或手动输入密钥。",
    qr: "供身份验证器扫描的二维码，也可使用后面的密钥。",
    openApp: "用本机的应用打开",
    appCode: "应用中的验证码",
    turnOn: "开启",
    turnOff: "关闭",
    turnOffLead: "关闭后仅凭密码即可登录，恢复码也将失效。",
    turnedOff: "两步验证已关闭。",
  },

  recovery: {
    title: "请保存恢复码",
    lead: "手机丢失时，每个恢复码可登录一次。它们不会再次显示，请妥善保存。",
    copy: "复制",
    copied: "恢复码已复制。",
    notCopied: "浏览器不允许复制，请改为下载。",
    download: "下载",
    file: "recovery-codes.txt",
    saved: "我已保存",
    renew: "更换恢复码",
    renewLead: "原有的恢复码将失效。",
    make: "生成新的恢复码",
  },

  sessions: {
    title: "已登录的设备",
    current: "本设备",
    unknown: "未知设备",
    device: (browser, system) => `${system} 上的 ${browser}`,
    since: (time) => `登录于 ${time}`,
    revoke: "移除",
    revokeNamed: (device, time) => `移除 ${device}，登录于 ${time}`,
    revoked: (device) => `${device} 已退出登录。`,
  },

  privacy: {
    title: "您的数据",
    lead: "下载商店保存的您的全部数据，或注销账户。",
    download: "下载我的数据",
    file: "my-data.json",
    downloaded: (file) => `请在下载文件夹中查看 ${file}。`,
    delete: "注销账户",
    confirm: "要注销账户吗？您的邮箱和地址将被删除，订单也无法再查看。此操作不可撤销。",
    yesDelete: "确认注销",
    deletedTitle: "账户已注销",
    deleted: "感谢您的惠顾。",
  },
};
