// Why a request failed.
{"json-invalid", {
  "Not valid JSON (at byte {byte})",
  "不是有效的 JSON（第 {byte} 字节）",
  "No es JSON válido (en el byte {byte})",
  "Não é JSON válido (no byte {byte})",
  "मान्य JSON नहीं है (बाइट {byte} पर)"}},
