// The words of signing in and of the account.

/** @typedef {import("../../messages.js").Phrase} Phrase */

const wrongCode = "That code is wrong, or has been used. Try the next one.";
const untrusted = "We can’t tell that it came from our main site. Please sign in again.";
const misaddressed = "Our main site made it in a way that this shop can’t accept. Please tell the shop.";

export default {
  cancel: "Cancel",
  toAccount: "Go to your account",

  fields: {
    email: "Email",
    newEmail: "New email",
    password: "Password",
    currentPassword: "Current password",
    newPassword: "New password",
    passwordHint: "At least 8 characters.",
    code: "Two-step code",
    codeHint: "The 6 digits in your authenticator app, or one of your recovery codes.",
  },

  /** @type {import("../../messages.js").ByReason} */
  reasons: {
    not_an_email: "That doesn’t look like an email address.",
    wrong_credentials: "That email and password don’t match.",
    account_blocked: "The shop has blocked this account.",
    wrong_password: "That isn’t your current password.",
    wrong_password_length: ({ least, most }) => `A password must have from ${least} to ${most} characters.`,
    common_password: "That password is easy to guess. It must not be a very common one.",
    wrong_sign_up_code: "That isn’t the code in the mail, or it has expired.",
    two_step_code_needed: "This account has two-step sign-in. Enter your code to go on.",
    wrong_code: wrongCode,
    wrong_code_at_sign_in: wrongCode,
    wrong_enrolment_code: "That code is wrong. Enter the one that the app shows now.",
    too_many_guesses: ({ wait }) => `Too many wrong tries. Please wait ${wait}, or reset your password.`,
    too_many_sign_up_codes: ({ wait }) => `Too many wrong codes were tried for this email. Please wait ${wait}, and ask for a new one.`,
    order_still_held: ({ order_id }) => `You can’t delete your account while an order is held. Pay for order ${order_id} or cancel it first.`,
    order_not_shipped: ({ order_id }) => `You can’t delete your account until order ${order_id} has been shipped.`,
    refund_owed: ({ order_id }) => `You can’t delete your account until the refund for order ${order_id} has reached you.`,
    dispute_open: ({ order_id }) => `You can’t delete your account while the payment for order ${order_id} is disputed.`,
    last_owner: "A shop needs an owner, and this is its last. Make somebody else an owner first.",
    two_step_unavailable: "Two-step sign-in is on already. Reload the page.",
    two_step_off: "Turn two-step sign-in on first.",
    no_enrolment: "This set-up is no longer open. Please start again.",
  },

  signIn: {
    lead: "Sign in before the sale opens, and you are ready to buy.",
    staffLead: "The console is for the shop’s staff.",
    noAccount: "New here?",
    forgot: "Forgot your password?",
    usual: "Sign in on our main site",
    whosePassword: "This is for staff, and for accounts that were made here. Your password for our main site doesn’t work here.",
  },

  link: {
    title: "Switch accounts?",
    lead: "This link signs you in to another account than the one you are using. Switch only if you asked for it.",
    /** @type {Phrase} */
    leadNamed: (email) => `You are signed in as ${email}, and this link signs you in to another account. Switch only if you asked for it.`,
    change: "Switch accounts",
    stay: "Keep this account",
    failed: "That link didn’t sign you in.",
    /** @type {import("../../messages.js").ByReason} */
    reasons: {
      token_expired: "It has expired. Please sign in again.",
      token_used: "It has been used already. Please sign in again.",
      token_malformed: "It was not copied in full. Please sign in again.",
      issuer_keys_unreadable: "We can’t reach our main site to check it. Please try again in a moment.",
      no_issuer: "This shop takes no sign-ins from another site.",
      token_not_proof: "Your sign-in is no longer fresh. Press Cancel, and start again.",
      token_of_another: "You signed in there with another account. Press Cancel, and start again.",
      token_algorithm: untrusted,
      token_signature: untrusted,
      token_key_unknown: untrusted,
      token_issuer: misaddressed,
      token_audience: misaddressed,
      token_claim_missing: misaddressed,
      token_claim_invalid: misaddressed,
      token_lives_too_long: misaddressed,
      token_not_yet_valid: misaddressed,
    },
  },

  external: {
    title: "Your sign-in",
    lead: "You sign in on our main site. Change your email or password there, and this shop follows at your next sign-in.",
  },

  entries: {
    current: "Entries and places",
    orders: "Orders",
    past: "Past entries",
    more: "Show older entries",
    kinds: { draw: "Draw", waiting_room: "Waiting room", waitlist: "Waitlist" },
    statuses: {
      entered: "Entered",
      drawing: "Being drawn",
      won: "Won",
      in_reserve: "Not drawn",
      lost: "Not drawn",
      called_off: "Called off",
      waiting: "In line",
      admitted: "Your turn",
      ordered: "Ordered",
      ended: "Ended",
    },
    /** @type {Phrase} */
    closes: (time) => `Entries close ${time}`,
    /** @type {Phrase} */
    starts: (time) => `Starts ${time}`,
    /** @type {Phrase} */
    ahead: (count) => `${count} ahead of you`,
    first: "You’re next",
    reserve: "A unit that a winner gives up may still come to you.",
  },

  signUp: {
    lead: "All it takes is an email and a password.",
    haveAccount: "Already have an account?",
    /** @type {Phrase} */
    sent: (email) => `A mail is on its way to ${email}. It has your code, or says that you have an account already.`,
    /** @type {Phrase} */
    sentBefore: (email) => `We’ve written to ${email} several times already. Use the code in the latest mail.`,
    code: "Code from the mail",
    codeHint: "6 digits. It works for one hour.",
    finish: "Finish signing up",
    sendAgain: "Send it again",
    sentAgain: "Another mail is on its way.",
    otherEmail: "Change email",
    closed: { title: "Use your usual account", lead: "This shop takes the accounts of our main site, so there is none to create here." },
    onHold: "The shop is on hold, and can’t sign you up just now. Try again later.",
  },

  forgot: {
    title: "Reset your password",
    lead: "Give us your account’s email, and we’ll send you a link.",
    send: "Send the link",
    remembered: "Remembered it?",
    sentTitle: "Check your email",
    /** @type {Phrase} */
    sent: (email) => `If ${email} has an account, a link is on its way. It works for one hour.`,
    waitsLead: "This shop can’t send email at the moment, so a link would have to wait. Ask the shop for help.",
    waitsTitle: "No link was sent",
    /** @type {Phrase} */
    waits: (email) => `If ${email} has an account, its link goes out only if the shop sets up email within the hour. Ask the shop for help.`,
  },

  deadLink: {
    title: "This link no longer works",
    lead: "It has expired, has been used, was replaced by a newer one, or was not copied in full.",
  },

  reset: {
    title: "Choose a new password",
    /** @type {Phrase} */
    lead: (email) => `This signs ${email} out on every device.`,
    save: "Save password",
    doneTitle: "Password changed",
    done: "Sign in with your new password.",
    askAgain: "Ask for a new link",
  },

  confirm: {
    title: "Confirm your email",
    /** @type {Phrase} */
    lead: (email) => `Confirm that ${email} is yours, and that your account should use it.`,
    /** @type {(first: string, second: string) => string} */
    moveLead: (email, account) => `This moves the account of ${account} to ${email}. If that account isn’t yours, close this page.`,
    action: "Confirm email",
    taken: "Another account already uses this email.",
    doneTitle: "Email confirmed",
    /** @type {Phrase} */
    done: (email) => `Thank you. We’ll write to you at ${email}.`,
  },

  invitation: {
    title: "Join the shop’s staff",
    roles: { read_only: "with read-only access", manager: "as a manager", owner: "as an owner" },
    /** @type {(first: string, second: string) => string} */
    newLead: (email, role) => `${email} is invited to join ${role}. Choose a password.`,
    /** @type {(first: string, second: string) => string} */
    knownLead: (email, role) => `${email} is invited to join ${role}. Enter the password of your account here.`,
    toConsole: "Open the console",
    accept: "Accept invitation",
    mismatch: "This email already has an account, and that isn’t its password.",
    doneTitle: "You’re on the staff",
    done: "You are signed in. Turn on two-step sign-in to keep the shop safe.",
  },

  email: {
    title: "Email",
    confirmed: "Confirmed",
    unconfirmed: "Not confirmed",
    resend: "Send the link again",
    change: "Change email",
    changeLead: "Your email changes once you open the link that we send to the new address.",
    send: "Send the link",
    /** @type {Phrase} */
    sent: (email) => `We’ve sent a link to ${email}. Open it within 24 hours to confirm.`,
    /** @type {Phrase} */
    written: (email) => `We’ve written to ${email}. If another account has that address, the mail says so and nothing changes.`,
    /** @type {Phrase} */
    pending: (email) => `Your email changes to ${email} once you open the link there. It works for 24 hours.`,
    cancelChange: "Cancel the change",
    cancelled: "The change is cancelled, and its link no longer works.",
    changeWaitsLead: "Your email changes once you open a link at the new address, but this shop can’t send email at the moment.",
    /** @type {Phrase} */
    waits: (email) => `This shop can’t send email at the moment. The link to ${email} goes out if that changes within 24 hours.`,
  },

  password: {
    title: "Password",
    lead: "Changing it signs you out on your other devices.",
    change: "Change password",
    save: "Save password",
    changed: "Your password is changed, and your other devices are signed out.",
  },

  twoStep: {
    title: "Two-step sign-in",
    on: "On",
    off: "Off",
    offLead: "Sign in with a code from an authenticator app as well as your password.",
    onLead: "Signing in takes your password and a code from your authenticator app.",
    setUp: "Set up",
    next: "Continue",
    scan: "Scan this with your authenticator app, or type the key into it.",
    qr: "QR code for your authenticator app. The key that follows does the same.",
    openApp: "Open in an app on this device",
    appCode: "Code from the app",
    turnOn: "Turn on",
    turnOff: "Turn off",
    turnOffLead: "Your password alone will then sign you in, and your recovery codes will stop working.",
    unknown: "The shop’s answer did not arrive, so we can’t say whether two-step sign-in is on. Keep the entry in your app.",
    check: "Check again",
    turnedOff: "Two-step sign-in is off.",
  },

  recovery: {
    title: "Save your recovery codes",
    lead: "If you lose your phone, each of these signs you in once. Keep them somewhere safe: we can’t show them again.",
    copy: "Copy",
    copied: "The codes are copied.",
    notCopied: "This browser won’t let us copy. Download the codes instead.",
    download: "Download",
    file: "recovery-codes.txt",
    saved: "I’ve saved them",
    unseen: "Your latest recovery codes may never have reached you. Make new ones now, or losing your phone locks you out for good.",
    renew: "New recovery codes",
    renewLead: "Your old recovery codes will stop working.",
    make: "Make new codes",
  },

  sessions: {
    title: "Where you’re signed in",
    current: "This device",
    unknown: "Unknown device",
    /** @type {(browser: string, system: string) => string} */
    device: (browser, system) => `${browser} on ${system}`,
    /** @type {Phrase} */
    since: (time) => `Since ${time}`,
    revoke: "Revoke",
    /** @type {(device: string, time: string) => string} */
    revokeNamed: (device, time) => `Revoke ${device}, signed in since ${time}`,
    /** @type {Phrase} */
    revoked: (device) => `${device} is signed out.`,
  },

  privacy: {
    title: "Your data",
    lead: "Take a copy of all that the shop holds about you, or delete your account.",
    download: "Download my data",
    file: "my-data.json",
    /** @type {Phrase} */
    downloaded: (file) => `Look for ${file} in your downloads.`,
    delete: "Delete my account",
    confirm: "Delete your account? Your email and addresses are erased, and you lose access to your orders. This can’t be undone.",
    stays: "Your orders and places in line stay in the shop’s records, without your name.",
    staffStays: "You also leave the staff. The shop’s log keeps your email beside what you did.",
    externalStays: "Your account on our main site stays as it is.",
    proveFirst: "First sign in there once more, to show that it’s you. We ask again when you are back.",
    prove: "Sign in to go on",
    askTheShop: "This needs a new link from our main site. Ask the shop for one that deletes your account.",
    yesDelete: "Yes, delete it",
    deletedTitle: "Your account is deleted",
    deleted: "Thank you for shopping with us.",
  },
};
