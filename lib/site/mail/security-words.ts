// What the mail says that tells a member of a change to how their account is signed in to.
import type { Locale } from "@/lib/platform/requests/locale";

const en = {
  password_changed: "Your password was changed",
  password_reset: "Your password was reset",
  password_removed: "Your password was removed",
  email_changed: "Your e-mail address was changed",
  email_removed: "Your e-mail address was removed",
  phone_changed: "Your phone number was changed",
  phone_removed: "Your phone number was removed",
  provider_linked: "A provider was linked to your account",
  provider_removed: "A provider was removed from your account",
  passkey_added: "A passkey was added to your account",
  passkey_removed: "A passkey was removed from your account",
  second_factor_on: "Your second factor was turned on",
  second_factor_off: "Your second factor was turned off",
  recovery_code_used: "One of your recovery codes was used",
  recovery_codes_renewed: "Your recovery codes were replaced",
};
export type SecurityChange = keyof typeof en;

const zh: Record<SecurityChange, string> = {
  password_changed: "你的密码已更改",
  password_reset: "你的密码已重置",
  password_removed: "你的密码已移除",
  email_changed: "你的邮箱已更改",
  email_removed: "你的邮箱已移除",
  phone_changed: "你的手机号已更改",
  phone_removed: "你的手机号已移除",
  provider_linked: "你的账号关联了新的第三方登录",
  provider_removed: "你的账号解除了一个第三方登录",
  passkey_added: "你的账号添加了通行密钥",
  passkey_removed: "你的账号移除了通行密钥",
  second_factor_on: "你的两步验证已开启",
  second_factor_off: "你的两步验证已关闭",
  recovery_code_used: "你的一个恢复码已被使用",
  recovery_codes_renewed: "你的恢复码已更换",
};

interface Facts {
  handle: string;
  site: string;
  /** In UTC. */
  time: string;
  url: string;
}

interface SecurityWords {
  headlines: Record<SecurityChange, string>;
  text(headline: string, facts: Facts): string;
}

export const SECURITY_WORDS: Record<Locale, SecurityWords> = {
  en: {
    headlines: en,
    text: (headline, { handle, site, time, url }) =>
      `${headline}.\n\nAccount: @${handle} on ${site}\nTime: ${time} UTC\n\n` +
      "If this was you, there is nothing to do. If not, reset your password and check your ways to sign in. " +
      `If you cannot sign in, tell the site's admin.\n${url}`,
  },
  "zh-CN": {
    headlines: zh,
    text: (headline, { handle, site, time, url }) =>
      `${headline}。\n\n账号：${site} 的 @${handle}\n时间：${time} UTC\n\n` +
      `如是本人操作，无需处理。否则请立即重置密码，并检查你的登录方式。如果无法登录，请联系站点管理员。\n${url}`,
  },
};
