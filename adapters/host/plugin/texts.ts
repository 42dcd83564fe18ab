// The messages that cannot come from the program's table, since it is not running or not asked.
import { Unsupported } from './platform.ts';

const texts = {
  'host-unsupported': {
    en: 'The MCP workbench cannot run on this machine. It needs Linux, glibc 2.34 or later, and a package built for this processor. dsh and its servers are not affected. Install such a package, or remove dsh-mcp-workbench. Found:',
    zh: 'MCP 工作台无法在这台机器上运行。它需要 Linux、glibc 2.34 或更高版本，以及为本机处理器构建的软件包。dsh 及其服务器不受影响。请安装相应的软件包，或移除 dsh-mcp-workbench。检测结果：',
    es: 'El workbench de MCP no puede ejecutarse en esta máquina. Necesita Linux, glibc 2.34 o posterior y un paquete compilado para este procesador. Esto no afecta a dsh ni a sus servidores. Instale un paquete así o quite dsh-mcp-workbench. Detectado:',
    pt: 'O workbench de MCP não funciona nesta máquina. Ele precisa de Linux, glibc 2.34 ou posterior e um pacote compilado para este processador. O dsh e seus servidores não são afetados. Instale um pacote assim ou remova o dsh-mcp-workbench. Detectado:',
    hi: 'MCP वर्कबेंच इस मशीन पर नहीं चल सकता। इसे Linux, glibc 2.34 या नया, और इस प्रोसेसर के लिए बना पैकेज चाहिए। dsh और उसके सर्वरों पर कोई असर नहीं है। ऐसा पैकेज इंस्टॉल करें, या dsh-mcp-workbench हटा दें। जाँच में मिला:',
  },
  'host-unavailable': {
    en: 'The MCP workbench could not run. dsh and its servers are not affected. Try again, or reinstall dsh-mcp-workbench. Cause:',
    zh: 'MCP 工作台无法运行。dsh 及其服务器不受影响。请重试，或重新安装 dsh-mcp-workbench。原因：',
    es: 'No se pudo ejecutar el workbench de MCP. Esto no afecta a dsh ni a sus servidores. Reintente o reinstale dsh-mcp-workbench. Causa:',
    pt: 'Não foi possível executar o workbench de MCP. O dsh e seus servidores não são afetados. Tente de novo ou reinstale o dsh-mcp-workbench. Causa:',
    hi: 'MCP वर्कबेंच नहीं चल सका। dsh और उसके सर्वरों पर कोई असर नहीं है। फिर कोशिश करें, या dsh-mcp-workbench दोबारा इंस्टॉल करें। कारण:',
  },
  'api-untrusted': {
    en: 'dsh does not trust this request. Open dsh at the whole address that it printed at the start, which signs you in.',
    zh: 'dsh 不信任此请求。请用 dsh 启动时输出的完整地址打开，以完成登录。',
    es: 'dsh no confía en esta petición. Abra dsh con la dirección completa que mostró al arrancar, que inicia la sesión.',
    pt: 'O dsh não confia nesta requisição. Abra o dsh no endereço completo exibido na inicialização, que faz o login.',
    hi: 'dsh इस अनुरोध पर भरोसा नहीं करता। dsh को शुरुआत में दिखाए गए पूरे पते से खोलें, जिससे साइन इन हो जाता है।',
  },
  'api-wrong-method': {
    en: 'This address takes only the method',
    zh: '此地址只接受以下方法：',
    es: 'Esta dirección solo admite el método',
    pt: 'Este endereço só aceita o método',
    hi: 'यह पता केवल यह मेथड स्वीकार करता है:',
  },
  'api-not-json': {
    en: 'Send the request with Content-Type: application/json.',
    zh: '请使用 Content-Type: application/json 发送请求。',
    es: 'Envía la petición con Content-Type: application/json.',
    pt: 'Envie a requisição com Content-Type: application/json.',
    hi: 'अनुरोध Content-Type: application/json के साथ भेजें।',
  },
  'message-too-large': {
    en: 'The request is larger than the limit of 4 MiB. Send less.',
    zh: '请求超过了 4 MiB 的上限。请减少内容。',
    es: 'La petición supera el límite de 4 MiB. Envía menos datos.',
    pt: 'A requisição ultrapassa o limite de 4 MiB. Envie menos dados.',
    hi: 'अनुरोध 4 MiB की सीमा से बड़ा है। कम डेटा भेजें।',
  },
};

export type Code = keyof typeof texts;

/** The message in `language`, or else in English, followed by `detail`. */
export function say(code: Code, language: unknown, detail: unknown = ''): string {
  if (detail instanceof Unsupported) return say('host-unsupported', language, detail.message);
  const [, text = texts[code].en] =
    Object.entries(texts[code]).find(([known]) => known === language) ?? [];
  return `${text} ${detail instanceof Error ? detail.message : detail}`.trimEnd();
}
