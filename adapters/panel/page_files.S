/* The bundled page, each file as a text that ends in a zero byte. */

        .macro  page_file symbol, file
        .global \symbol
        .type   \symbol, %object
\symbol:
        .incbin "\file"
        .byte   0
        .size   \symbol, . - \symbol
        .endm

        .section .rodata
        page_file workbench_page_html, "index.html"
        page_file workbench_page_script, "page.js"
        page_file workbench_page_style, "page.css"

        .section .note.GNU-stack, "", %progbits
