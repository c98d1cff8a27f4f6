## The frame around every finding

severity-error = error
severity-warning = warning
severity-note = note
finding-help = help: { $help }
finding-also-at = see also { $place }
rank-list = { $count ->
    [1] rank { $list }
   *[other] ranks { $list }
}
