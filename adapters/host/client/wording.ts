// What the plugin says in dsh's own parts of the window, in the languages that dsh has.
import type { Context } from './host.ts';
import { useValue } from './store.ts';

const en = {
  waiting: (chat: string) => `“${chat}” is waiting for your answer.`,
  answer: 'Answer in the chat',
  notLoaded:
    'The MCP page could not be loaded. Check that dsh is running, and that you opened it at the address that it printed.',
  crashed: 'The MCP page stopped because of an error. dsh and its servers are not affected. Cause:',
  retry: 'Try again',
  output: 'Output of /mcp',
  openPage: 'Open the MCP page',
  dismiss: 'Dismiss',
};

const zh: typeof en = {
  waiting: (chat) => `“${chat}”正在等待你的答复。`,
  answer: '前往会话答复',
  notLoaded: '无法加载 MCP 页面。请确认 dsh 正在运行，并且是用它输出的地址打开的。',
  crashed: 'MCP 页面因出错而停止。dsh 及其服务器不受影响。原因：',
  retry: '重试',
  output: '/mcp 的输出',
  openPage: '打开 MCP 页面',
  dismiss: '关闭',
};

export function useWords(ctx: Context) {
  return useValue(ctx.locale).active.startsWith('zh') ? zh : en;
}
