/** An error whose message can be shown as it is. A `passing` one is worth another try. */
export const failure = (message, more) => Object.assign(new Error(message), more);
