// Limits and refusals within a session with a server.
{"listing-too-long", {
  "The server lists more than {limit} items. Have it offer fewer",
  "服务器列出的条目超过 {limit} 个。请让它少提供一些",
  "El servidor enumera más de {limit} elementos. Haz que ofrezca menos",
  "O servidor lista mais de {limit} itens. Faça com que ofereça menos",
  "सर्वर {limit} से अधिक आइटम सूचीबद्ध करता है। उससे कम आइटम दिलवाएँ"}},
{"listing-too-large", {
  "The pages of the server's listing add up to more than {limit} MiB. Have it offer less",
  "服务器列表的各页合计超过 {limit} MiB。请让它少提供一些",
  "Las páginas del listado del servidor suman más de {limit} MiB. Haz que ofrezca menos",
  "As páginas da listagem do servidor somam mais de {limit} MiB. Faça com que ofereça menos",
  "सर्वर की सूची के पन्ने मिलाकर {limit} MiB से अधिक हैं। उससे कम सामग्री दिलवाएँ"}},
{"listing-too-many-pages", {
  "The server's listing has more than {limit} pages. Check how it sets nextCursor",
  "服务器的列表超过 {limit} 页。请检查它如何设置 nextCursor",
  "El listado del servidor tiene más de {limit} páginas. Revisa cómo asigna nextCursor",
  "A listagem do servidor tem mais de {limit} páginas. Verifique como ele define nextCursor",
  "सर्वर की सूची में {limit} से अधिक पन्ने हैं। जाँचें कि वह nextCursor कैसे तय करता है"}},
{"line-too-long-for-host", {
  "The server wrote a line of more than {limit} MiB to stdout, where dsh closes the connection. Have it send its tools in pages",
  "服务器向 stdout 写入了超过 {limit} MiB 的一行，dsh 遇到这种情况会断开连接。请让它分页发送工具",
  "El servidor escribió en stdout una línea de más de {limit} MiB, y ante eso dsh cierra la conexión. Haz que envíe sus herramientas por páginas",
  "O servidor escreveu no stdout uma linha com mais de {limit} MiB, e nesse caso o dsh fecha a conexão. Faça com que envie as ferramentas em páginas",
  "सर्वर ने stdout पर {limit} MiB से लंबी पंक्ति लिखी, जिस पर dsh कनेक्शन बंद कर देता है। उससे टूल पन्नों में भिजवाएँ"}},
{"input-rounds-passed", {
  "The server still asks for input after {limit} rounds. Use a client that can answer its questions",
  "经过 {limit} 轮后服务器仍在请求输入。请使用能回答其提问的客户端",
  "El servidor sigue pidiendo datos tras {limit} rondas. Usa un cliente que pueda responder a sus preguntas",
  "O servidor ainda pede dados após {limit} rodadas. Use um cliente que possa responder às perguntas dele",
  "{limit} दौर के बाद भी सर्वर इनपुट माँग रहा है। ऐसा क्लाइंट इस्तेमाल करें जो उसके सवालों का जवाब दे सके"}},
{"input-not-offered", {
  "The server needs {method} from its client, which the workbench does not offer. Use a client that does",
  "服务器需要客户端提供 {method}，而工作台不提供此功能。请使用支持它的客户端",
  "El servidor necesita {method} de su cliente, y el workbench no lo ofrece. Usa un cliente que sí lo haga",
  "O servidor precisa de {method} do cliente, e o workbench não oferece isso. Use um cliente que ofereça",
  "सर्वर को अपने क्लाइंट से {method} चाहिए, जो वर्कबेंच नहीं देता। ऐसा क्लाइंट इस्तेमाल करें जो यह देता हो"}},
{"field-refused", {
  "{field} is missing or of the wrong type, so dsh would refuse the whole reply",
  "{field} 缺失或类型不对，因此 dsh 会拒绝整个响应",
  "{field} falta o tiene un tipo incorrecto, así que dsh rechazaría toda la respuesta",
  "{field} está ausente ou tem o tipo errado, por isso o dsh recusaria a resposta inteira",
  "{field} मौजूद नहीं है या उसका प्रकार गलत है, इसलिए dsh पूरा जवाब अस्वीकार कर देगा"}},
{"port-blocked", {
  "Node never sends HTTP to port {port}, which is kept for another protocol. Move the server to another port",
  "端口 {port} 保留给其他协议，Node 不会向它发送 HTTP 请求。请把服务器换到别的端口",
  "Node nunca envía HTTP al puerto {port}, reservado para otro protocolo. Mueve el servidor a otro puerto",
  "O Node nunca envia HTTP à porta {port}, reservada para outro protocolo. Mude o servidor para outra porta",
  "पोर्ट {port} दूसरे प्रोटोकॉल के लिए आरक्षित है और Node उस पर कभी HTTP नहीं भेजता। सर्वर को किसी और पोर्ट पर चलाएँ"}},
