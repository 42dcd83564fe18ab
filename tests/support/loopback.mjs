// Preloaded with `--import` into programs that would listen on every interface.
import { Server } from 'node:net';

const { listen } = Server.prototype;
Server.prototype.listen = function listenOnLoopback(port, ...rest) {
  this.once('listening', () => process.send?.(this.address().port));
  const callback = rest.filter((argument) => typeof argument === 'function');
  return listen.call(this, Number(port?.port ?? port), '127.0.0.1', ...callback);
};
