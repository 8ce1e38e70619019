import en from "./en.json";
import zh from "./zh.json";

export const MESSAGES = { en, "zh-CN": zh satisfies typeof en };
