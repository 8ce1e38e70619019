// What mail, text messages and pushes say. The pages' catalogues are compiled for the browser, so these words are kept apart.
import type { NOTIFICATION_KINDS } from "@/db/schema/notifications";
import type { Locale } from "@/lib/platform/requests/locale";

interface Words {
  code(code: string, site: string): string;
  codeWarning(minutes: number): string;
  test(site: string): string;
  testText(url: string): string;
  unread(site: string): string;
  conversations(count: number): string;
  notification: Record<(typeof NOTIFICATION_KINDS)[number], (names: string) => string>;
  until(time: string): string;
  message(name: string): string;
  more(count: number): string;
  unsubscribe: string;
}

const en: Words = {
  code: (code, site) => `${code} is your code for ${site}`,
  codeWarning: (minutes) =>
    `. It works once, for ${minutes} minutes. Tell it to nobody. If you did not ask for it, ignore this.`,
  test: (site) => `A test mail from ${site}`,
  testText: (url) => `An admin of ${url} sent this to check that the site can send mail. It can.`,
  unread: (site) => `While you were away from ${site}`,
  conversations: (count) =>
    count === 1 ? "A conversation has new messages." : `${count} conversations have new messages.`,
  notification: {
    reply: (names) => `${names} commented on your post`,
    mention: (names) => `${names} mentioned or quoted you`,
    thread: (names) => `${names} replied in a thread that you watch`,
    like: (names) => `${names} liked your post`,
    follow: (names) => `${names} followed you`,
    follow_request: (names) => `${names} asked to follow you`,
    follow_approved: (names) => `${names} approved your request to follow them`,
    approve: () => "A moderator approved what you wrote",
    reject: () => "What you wrote was rejected",
    take_down: () => "A moderator took down your post",
    reinstate: () => "A moderator undid the takedown of your post",
    staff_edit: () => "A moderator edited your post",
    admit: () => "Your account was approved. You can write now.",
    warn: () => "A moderator has warned you",
    suspend: () => "Your account was suspended",
    unsuspend: () => "Your suspension has ended. You can write again.",
    clear_profile: () => "A moderator cleared your profile",
    remove_message: () => "A moderator removed a message that you sent",
    report: () => "A post was reported",
    message_report: () => "A message was reported",
  },
  until: (time) => `It ends at ${time}.`,
  message: (name) => `${name} sent you a message`,
  more: (count) => `You have ${count} unread notifications in all.`,
  unsubscribe: "To get no more of these:",
};

const zh: Words = {
  code: (code, site) => `${code} 是你在 ${site} 的验证码`,
  codeWarning: (minutes) =>
    `。${minutes} 分钟内有效，只能使用一次，请勿告诉他人。如非本人操作，请忽略。`,
  test: (site) => `来自 ${site} 的测试邮件`,
  testText: (url) => `${url} 的管理员发送了这封邮件，以确认网站能够发信。收到即表示一切正常。`,
  unread: (site) => `你在 ${site} 有未读内容`,
  conversations: (count) => `${count} 个对话有新私信。`,
  notification: {
    reply: (names) => `${names} 评论了你的帖子`,
    mention: (names) => `${names} 提到或引用了你`,
    thread: (names) => `${names} 回复了你关注的主题`,
    like: (names) => `${names} 赞了你的帖子`,
    follow: (names) => `${names} 关注了你`,
    follow_request: (names) => `${names} 请求关注你`,
    follow_approved: (names) => `${names} 同意了你的关注请求`,
    approve: () => "版主通过了你写的内容",
    reject: () => "你写的内容未通过审核",
    take_down: () => "版主下架了你的帖子",
    reinstate: () => "版主撤销了对你帖子的下架",
    staff_edit: () => "版主修改了你的帖子",
    admit: () => "你的账号已通过审核，现在可以发言了",
    warn: () => "版主向你发出了警告",
    suspend: () => "你的账号已被停用",
    unsuspend: () => "你的账号已解除停用，可以重新发言了",
    clear_profile: () => "版主清空了你的资料",
    remove_message: () => "版主移除了你发出的一条私信",
    report: () => "有帖子被举报",
    message_report: () => "有私信被举报",
  },
  until: (time) => `将于 ${time} 解除。`,
  message: (name) => `${name} 给你发了私信`,
  more: (count) => `你共有 ${count} 条未读通知。`,
  unsubscribe: "不再接收此类邮件：",
};

export const WORDS: Record<Locale, Words> = { en, "zh-CN": zh };
