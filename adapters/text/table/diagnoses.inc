// The cause, advice, evidence and fix of each diagnosis.
