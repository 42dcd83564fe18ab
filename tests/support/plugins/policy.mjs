// A tool policy, by the end of a tool's name or of the URI that it is given. Whatever dsh
// gets to ask about is approved.
export function apply(ctx) {
  const endsWith = (call, word) => (call.arguments?.uri ?? call.name).endsWith(word);
  ctx.on('tools/pre-execute', (call, next) => {
    if (endsWith(call, 'forbidden')) return { kind: 'deny', reason: 'against the house rules' };
    if (endsWith(call, 'guarded')) return { kind: 'ask', reason: 'ask first' };
    return next();
  });
  ctx.on('approval/request', () => 'allowed-once', { global: true, prepend: true });
  ctx.on('tools/post-execute', (call, _result, next) =>
    endsWith(call, 'withheld')
      ? { kind: 'block', feedback: [{ type: 'text', text: 'classified' }] }
      : next(),
  );
}
