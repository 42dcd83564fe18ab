// The `requestRejection` of dsh 0.2: a request needs a cookie. With `broken`, the check itself throws.
export const inject = ['connection'];

export function apply(ctx) {
  ctx.effect(() => {
    ctx.connection.requestRejection = ({ headers: { cookie } }) => {
      if (cookie === 'broken') throw new Error('no key to check it with');
      return cookie === 'signed-in' ? undefined : 401;
    };
    return () => (ctx.connection.requestRejection = undefined);
  });
}
