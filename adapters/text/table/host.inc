// Answers of the host, and the usage of /mcp.
{"host-denied", {
  "dsh did not let {tool} run, and the server was not called: {reason}",
  "dsh 不允许运行 {tool}，未调用服务器：{reason}",
  "dsh no permitió ejecutar {tool} y no se llamó al servidor: {reason}",
  "O dsh não permitiu executar {tool} e o servidor não foi chamado: {reason}",
  "dsh ने {tool} को चलने नहीं दिया, और सर्वर को कॉल नहीं किया गया: {reason}"}},
{"host-number-too-large", {
  "The server was not called: dsh would round a number beyond ±9007199254740991. Put the number in quotes if the tool takes text, or use mcp-workbench call in a terminal.",
  "未调用服务器：dsh 会舍入超出 ±9007199254740991 的数字。如果工具接受文本，请给该数字加上引号；也可以在终端中使用 mcp-workbench call。",
  "No se llamó al servidor: dsh redondearía un número fuera de ±9007199254740991. Ponga el número entre comillas si la herramienta admite texto, o use mcp-workbench call en una terminal.",
  "O servidor não foi chamado: o dsh arredondaria um número fora de ±9007199254740991. Coloque o número entre aspas se a ferramenta aceitar texto, ou use mcp-workbench call em um terminal.",
  "सर्वर को कॉल नहीं किया गया: dsh ±9007199254740991 से बाहर की संख्या को राउंड कर देता। टूल टेक्स्ट लेता हो तो संख्या को उद्धरण चिह्नों में लिखें, या टर्मिनल में mcp-workbench call चलाएँ।"}},
{"host-approval-needs-turn", {
  "{tool} needs approval, which dsh can ask for only during a turn. The server was not called. Run the command again while the model is working, or ask the model to call the tool.",
  "{tool} 需要批准，而 dsh 只能在对话轮次进行中请求批准。未调用服务器。请在模型工作时再次运行此命令，或让模型调用该工具。",
  "{tool} necesita aprobación, y dsh solo puede pedirla durante un turno. No se llamó al servidor. Repita el comando mientras el modelo trabaja o pídale que llame a la herramienta.",
  "{tool} precisa de aprovação, que o dsh só pode pedir durante um turno. O servidor não foi chamado. Repita o comando enquanto o modelo trabalha ou peça a ele que chame a ferramenta.",
  "{tool} के लिए मंज़ूरी चाहिए, जो dsh केवल टर्न के दौरान माँग सकता है। सर्वर को कॉल नहीं किया गया। मॉडल के काम करते समय कमांड फिर चलाएँ, या मॉडल से टूल चलाने को कहें।"}},
{"host-withheld-result", {
  "{tool} ran, but dsh withheld its result: {reason}",
  "{tool} 已运行，但 dsh 拦下了它的结果：{reason}",
  "{tool} se ejecutó, pero dsh retuvo su resultado: {reason}",
  "{tool} foi executada, mas o dsh reteve o resultado: {reason}",
  "{tool} चला, पर dsh ने उसका नतीजा रोक लिया: {reason}"}},
{"host-unknown-tool", {
  "dsh has no tool {tool}. /mcp tools lists the ones it has.",
  "dsh 中没有工具 {tool}。/mcp tools 会列出现有的工具。",
  "dsh no tiene la herramienta {tool}. /mcp tools muestra las que tiene.",
  "O dsh não tem a ferramenta {tool}. /mcp tools lista as que existem.",
  "dsh में {tool} नाम का टूल नहीं है। /mcp tools मौजूद टूल दिखाता है।"}},
{"host-row-not-loaded", {
  "dsh has not loaded the row {row}, so it cannot restart it. Check that the row is enabled.",
  "dsh 尚未加载配置行 {row}，因此无法重启它。请检查该配置行是否已启用。",
  "dsh no ha cargado la fila {row}, así que no puede reiniciarla. Compruebe que esté activada.",
  "O dsh não carregou a entrada {row}, por isso não pode reiniciá-la. Verifique se ela está ativada.",
  "dsh ने प्रविष्टि {row} लोड नहीं की है, इसलिए उसे दोबारा शुरू नहीं कर सकता। जाँचें कि प्रविष्टि चालू है।"}},
{"host-gone", {
  "dsh unloaded the workbench before it answered. Try again.",
  "dsh 在回应之前卸载了工作台。请重试。",
  "dsh descargó el workbench antes de responder. Inténtelo de nuevo.",
  "O dsh descarregou o workbench antes de responder. Tente de novo.",
  "dsh ने जवाब देने से पहले वर्कबेंच हटा दिया। फिर कोशिश करें।"}},
{"host-settings-invalid", {
  "{cause}\nThe workbench is off until the config of the row mcp-workbench is corrected. dsh and its servers are not affected.",
  "{cause}\n在更正 mcp-workbench 行的配置之前，工作台保持关闭。dsh 及其服务器不受影响。",
  "{cause}\nEl workbench queda apagado hasta que se corrija la configuración de la fila mcp-workbench. Esto no afecta a dsh ni a sus servidores.",
  "{cause}\nO workbench fica desligado até que a configuração da entrada mcp-workbench seja corrigida. O dsh e seus servidores não são afetados.",
  "{cause}\nप्रविष्टि mcp-workbench का कॉन्फ़िग ठीक होने तक वर्कबेंच बंद रहेगा। dsh और उसके सर्वरों पर कोई असर नहीं है।"}},
{"probe-tool-refused", {
  "\"server\" must be the serverName of an enabled streamable-http server. URLs and stdio servers are not probed.",
  "\"server\" 必须是已启用的 streamable-http 服务器的 serverName。不会探测 URL 或 stdio 服务器。",
  "\"server\" debe ser el serverName de un servidor streamable-http activado. No se sondean URL ni servidores stdio.",
  "\"server\" deve ser o serverName de um servidor streamable-http ativado. URLs e servidores stdio não são sondados.",
  "\"server\" किसी चालू streamable-http सर्वर का serverName होना चाहिए। URL और stdio सर्वर नहीं जाँचे जाते।"}},
{"mcp-unexpected-word", {
  "/mcp did not expect \"{word}\" there.",
  "/mcp 无法识别此处的 \"{word}\"。",
  "/mcp no esperaba \"{word}\" ahí.",
  "/mcp não esperava \"{word}\" aí.",
  "/mcp को वहाँ \"{word}\" की उम्मीद नहीं थी।"}},
{"mcp-missing-word", {
  "{what} is missing.",
  "缺少 {what}。",
  "Falta {what}.",
  "Falta {what}.",
  "{what} छूट गया है।"}},
{"mcp-arguments-form", {
  "Write the arguments as one JSON object, with no quotes around it: {\"message\": \"hi\"}",
  "请把参数写成一个 JSON 对象，外面不要加引号：{\"message\": \"hi\"}",
  "Escriba los argumentos como un solo objeto JSON, sin comillas alrededor: {\"message\": \"hi\"}",
  "Escreva os argumentos como um único objeto JSON, sem aspas em volta: {\"message\": \"hi\"}",
  "आर्ग्युमेंट एक JSON ऑब्जेक्ट के रूप में लिखें, बाहर उद्धरण चिह्न लगाए बिना: {\"message\": \"hi\"}"}},
{"mcp-usage", {
  "Usage:\n"
  "  /mcp                                          every server and its status\n"
  "  /mcp tools                                    the tools that the model sees\n"
  "  /mcp health                                   probe the servers and diagnose\n"
  "  /mcp SERVER [status]                          one server\n"
  "  /mcp SERVER tools [TEXT]                      its tools, or those that match TEXT\n"
  "  /mcp SERVER health                            probe it and diagnose\n"
  "  /mcp SERVER probe                             the same, even if that starts a second copy\n"
  "  /mcp SERVER reconnect                         have dsh connect again\n"
  "  /mcp SERVER enable | disable                  switch it on or off, once you approve\n"
  "  /mcp SERVER fix                               apply the fix that its diagnosis proposes\n"
  "  /mcp SERVER ack                               accept the changes to its tools\n"
  "  /mcp SERVER call TOOL [JSON]                  a trial call, under dsh's tool policy\n"
  "  /mcp SERVER resources [templates | read URI]  list or read its resources\n"
  "  /mcp SERVER prompts [get NAME [JSON]]         list or get its prompts\n"
  "After enable, disable or fix:\n"
  "  --dry-run                                     only show what would be written\n"
  "  --layer home                                  write the file that every profile shares",
  "用法：\n"
  "  /mcp                                          所有服务器及其状态\n"
  "  /mcp tools                                    模型可见的工具\n"
  "  /mcp health                                   探测各服务器并诊断\n"
  "  /mcp SERVER [status]                          单个服务器\n"
  "  /mcp SERVER tools [TEXT]                      它的工具，或与 TEXT 匹配的工具\n"
  "  /mcp SERVER health                            探测并诊断\n"
  "  /mcp SERVER probe                             同上，即使需要启动第二个副本\n"
  "  /mcp SERVER reconnect                         让 dsh 重新连接\n"
  "  /mcp SERVER enable | disable                  经你批准后启用或停用\n"
  "  /mcp SERVER fix                               应用诊断建议的修复\n"
  "  /mcp SERVER ack                               接受其工具的变更\n"
  "  /mcp SERVER call TOOL [JSON]                  试调用，遵循 dsh 的工具策略\n"
  "  /mcp SERVER resources [templates | read URI]  列出或读取资源\n"
  "  /mcp SERVER prompts [get NAME [JSON]]         列出或获取提示词\n"
  "enable、disable 或 fix 之后可加：\n"
  "  --dry-run                                     只显示将要写入的内容\n"
  "  --layer home                                  写入所有配置档共用的文件",
  "Uso:\n"
  "  /mcp                                          todos los servidores y su estado\n"
  "  /mcp tools                                    las herramientas que ve el modelo\n"
  "  /mcp health                                   sondear los servidores y diagnosticar\n"
  "  /mcp SERVER [status]                          un servidor\n"
  "  /mcp SERVER tools [TEXT]                      sus herramientas, o las que coinciden con TEXT\n"
  "  /mcp SERVER health                            sondearlo y diagnosticar\n"
  "  /mcp SERVER probe                             lo mismo, aunque inicie una segunda copia\n"
  "  /mcp SERVER reconnect                         hacer que dsh se conecte de nuevo\n"
  "  /mcp SERVER enable | disable                  activarlo o desactivarlo, tras su aprobación\n"
  "  /mcp SERVER fix                               aplicar el arreglo que propone su diagnóstico\n"
  "  /mcp SERVER ack                               aceptar los cambios en sus herramientas\n"
  "  /mcp SERVER call TOOL [JSON]                  una llamada de prueba, bajo la política de dsh\n"
  "  /mcp SERVER resources [templates | read URI]  listar o leer sus recursos\n"
  "  /mcp SERVER prompts [get NAME [JSON]]         listar u obtener sus prompts\n"
  "Tras enable, disable o fix:\n"
  "  --dry-run                                     solo mostrar lo que se escribiría\n"
  "  --layer home                                  escribir el archivo que comparten todos los perfiles",
  "Uso:\n"
  "  /mcp                                          todos os servidores e seu estado\n"
  "  /mcp tools                                    as ferramentas que o modelo vê\n"
  "  /mcp health                                   sondar os servidores e diagnosticar\n"
  "  /mcp SERVER [status]                          um servidor\n"
  "  /mcp SERVER tools [TEXT]                      suas ferramentas, ou as que correspondem a TEXT\n"
  "  /mcp SERVER health                            sondá-lo e diagnosticar\n"
  "  /mcp SERVER probe                             o mesmo, ainda que inicie uma segunda cópia\n"
  "  /mcp SERVER reconnect                         fazer o dsh se conectar de novo\n"
  "  /mcp SERVER enable | disable                  ativar ou desativar, após a sua aprovação\n"
  "  /mcp SERVER fix                               aplicar a correção que o diagnóstico propõe\n"
  "  /mcp SERVER ack                               aceitar as mudanças nas suas ferramentas\n"
  "  /mcp SERVER call TOOL [JSON]                  uma chamada de teste, sob a política do dsh\n"
  "  /mcp SERVER resources [templates | read URI]  listar ou ler seus recursos\n"
  "  /mcp SERVER prompts [get NAME [JSON]]         listar ou obter seus prompts\n"
  "Depois de enable, disable ou fix:\n"
  "  --dry-run                                     só mostrar o que seria gravado\n"
  "  --layer home                                  gravar o arquivo comum a todos os perfis",
  "उपयोग:\n"
  "  /mcp                                          सभी सर्वर और उनकी स्थिति\n"
  "  /mcp tools                                    मॉडल को दिखने वाले टूल\n"
  "  /mcp health                                   सर्वरों की जाँच और निदान\n"
  "  /mcp SERVER [status]                          एक सर्वर\n"
  "  /mcp SERVER tools [TEXT]                      उसके टूल, या TEXT से मिलते टूल\n"
  "  /mcp SERVER health                            उसकी जाँच और निदान\n"
  "  /mcp SERVER probe                             वही, चाहे दूसरी प्रति शुरू करनी पड़े\n"
  "  /mcp SERVER reconnect                         dsh से दोबारा कनेक्ट कराएँ\n"
  "  /mcp SERVER enable | disable                  आपकी मंज़ूरी के बाद चालू या बंद करें\n"
  "  /mcp SERVER fix                               निदान का सुझाया सुधार लागू करें\n"
  "  /mcp SERVER ack                               उसके टूल के बदलाव स्वीकार करें\n"
  "  /mcp SERVER call TOOL [JSON]                  dsh की टूल नीति के तहत एक परीक्षण कॉल\n"
  "  /mcp SERVER resources [templates | read URI]  उसके संसाधन देखें या पढ़ें\n"
  "  /mcp SERVER prompts [get NAME [JSON]]         उसके प्रॉम्प्ट देखें या पाएँ\n"
  "enable, disable या fix के बाद:\n"
  "  --dry-run                                     केवल दिखाएँ कि क्या लिखा जाएगा\n"
  "  --layer home                                  सभी प्रोफ़ाइलों की साझा फ़ाइल में लिखें"}},
