// How much is asked of an NPC, and on what terms it will do that.
export const ASKS = ["free", "real", "cost", "life"] as const;
export type Ask = (typeof ASKS)[number];

export const WILLINGNESS = ["refuses", "highPay", "pay", "smallReward", "persuaded", "offers"] as const;
export type Willingness = (typeof WILLINGNESS)[number];
