/** The seed of the dice that a test does not fix. */
export const luck = Number(process.env.LUCK ?? 1);
