/** A reason, in words for the user, for not taking some input. */
export class Refusal extends Error {}
