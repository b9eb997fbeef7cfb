" Written by `make generate`. Edit scripts/vim_syntax.py or grammar/, not this file.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,192-255

" Where two matches start at the same place, the later one here wins.
syntax match axonType /\<[[:upper:]]\k*/
syntax match axonFunction /\<\%(\d\@!\k\+\)\ze\s*(/
syntax match axonOperator /->\|\.\.\|[=!<>]=\|[-+*/%<>=?@]/
syntax match axonOperator /\<\%(and\|not\|or\)\>/
syntax match axonKeyword /\<\%(about\|against\|agent\|allow\|anchor\|ask\|attest\|axonendpoint\|axonstore\|axpoint\|budget\)\>/
syntax match axonKeyword /\<\%(budget_per_event\|cache\|certainty\|channel\|component\|consolidate\|constraint\|context\|corpus\)\>/
syntax match axonKeyword /\<\%(cors\|credential\|dataspace\|deliver\|deny\|derivation\|dimensions\|document\|edge_filter\|effect\)\>/
syntax match axonKeyword /\<\%(effects\|end\|ensemble\|extension\|fabric\|flow\|from\|given\|goal\|heal\|homotopy_search\|immune\|in\)\>/
syntax match axonKeyword /\<\%(inference\|intent\|into\|kd\|ki\|kp\|lease\|ledger\|linear_constraints\|loop\|loss_function\|manifest\)\>/
syntax match axonKeyword /\<\%(manifold\|max_steps\|mcp\|memory\|network\|notify\|observable\|observe\|on_breach\|on_chunk\)\>/
syntax match axonKeyword /\<\%(on_complete\|on_stuck\|on_violation\|ontology\|output\|persona\|pix\|provenance\|psyche\|pure\)\>/
syntax match axonKeyword /\<\%(quantum\|quarantine\|receive\|reconcile\|redact\|reflex\|resource\|sandbox\|savant\|scan\|schema\)\>/
syntax match axonKeyword /\<\%(scope\|send\|session\|severity\|socket\|strategy\|synth\|taint\|teleology\|temporal_frame\|tolerance\)\>/
syntax match axonKeyword /\<\%(tool\|tools\|topology\|type\|upstream\|view\|voice\|where\|window\|witness\)\>/
syntax match axonStatement /\<\%(abort\|aggregate\|as\|associate\|believe\|break\|compute\|consensus\|constrained_by\|continue\)\>/
syntax match axonStatement /\<\%(corroborate\|daemon\|declassify\|deliberate\|discover\|doubt\|drill\|effort\|else\|emit\|explore\)\>/
syntax match axonStatement /\<\%(focus\|for\|forge\|forward\|grad\|handle\|hibernate\|if\|import\|ingest\|know\|lambda\|let\|listen\)\>/
syntax match axonStatement /\<\%(mandate\|mint\|mutate\|navigate\|on_failure\|ots\|output_to\|par\|perform\|persist\|probe\|publish\)\>/
syntax match axonStatement /\<\%(purge\|quant\|reason\|recall\|refine\|remember\|resume\|retrieve\|return\|rotate\|run\|shield\)\>/
syntax match axonStatement /\<\%(speculate\|step\|stream\|trail\|transact\|use\|use_tool\|validate\|warden\|weave\|with\|within\|yield\)\>/
syntax match axonPolicy /\<\%(fallback\|raise\)\>/ contained
syntax match axonCatalog /\<\%(always\|confidence_floor\|cross_referenced\|deterministic\|escalate\|evidence_backed\)\>/ contained
syntax match axonCatalog /\<\%(financial_advice\|judgmental_language\|legal_advice\|legal_basis_present\|log\|log_and_continue\)\>/ contained
syntax match axonCatalog /\<\%(off_label_recommendation\|on_input\|on_output\|on_return\|phi_leaked\|pii_exposed\|retry\)\>/ contained
syntax match axonCatalog /\<\%(source_citation\|unverified_dosage\|warn\)\>/ contained
syntax match axonBoolean /\<\%(true\|false\)\>/
syntax match axonNumber /\<\d\+\%(\.\d\+\)\=\%(ms\|[smhd]\)\=\>/
syntax match axonField /\<\%(\d\@!\k\+\)\ze\s*:/
syntax match axonField /\%([^.]\.\)\@5<=\%(\d\@!\k\+\)/

" An anchor holds no braces, and one that has lost its own ends at the next declaration.
syntax region axonAnchor matchgroup=axonAnchorKeyword start=/\<anchor\ze\s\+\%(\d\@!\k\+\)/ matchgroup=NONE end=/}/
      \ end=/^\ze\s*\<\%(agent\|anchor\|attest\|axonendpoint\|axonstore\|axpoint\|believe\|budget\|cache\|channel\|component\|compute\|context\|corpus\|cors\|credential\|daemon\|dataspace\|deliver\|document\|doubt\|effect\|ensemble\|extension\|fabric\|flow\|heal\|immune\|import\|ingest\|intent\|know\|lambda\|lease\|ledger\|let\|mandate\|manifest\|mcp\|memory\|mutate\|notify\|observable\|observe\|ots\|persist\|persona\|pix\|psyche\|purge\|reconcile\|reflex\|resource\|retrieve\|run\|savant\|scope\|session\|shield\|socket\|speculate\|synth\|tool\|topology\|transact\|type\|upstream\|view\|voice\|window\|witness\)\>\s\+\%(\d\@!\k\+\)\>\%(\s*:\)\@!/
      \ contains=axonType,axonPolicy,axonCatalog,axonBoolean,axonNumber,axonField,axonString,axonComment

syntax match axonEscape /\\./ contained
syntax region axonString start=/"/ skip=/\\./ end=/"/ contains=axonEscape,@Spell
syntax keyword axonTodo TODO FIXME XXX contained
syntax match axonComment "//.*" contains=axonTodo,@Spell
syntax region axonComment start="/\*" end="\*/" contains=axonTodo,@Spell

syntax sync minlines=100 maxlines=1000
syntax sync match axonSync grouphere NONE /^}$/

highlight default link axonKeyword Keyword
highlight default link axonStatement Statement
highlight default link axonAnchorKeyword Keyword
highlight default link axonPolicy Statement
highlight default link axonCatalog Constant
highlight default link axonType Type
highlight default link axonFunction Function
highlight default link axonField Identifier
highlight default link axonOperator Operator
highlight default link axonBoolean Boolean
highlight default link axonNumber Number
highlight default link axonString String
highlight default link axonEscape SpecialChar
highlight default link axonComment Comment
highlight default link axonTodo Todo

let b:current_syntax = 'axon'
