/** Raise it with any change that can alter a finding: stored counts and changes are then derived again. */
export const RULES_REVISION = 3;
