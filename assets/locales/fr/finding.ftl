# French: a model-written translation.

severity-error = erreur
severity-warning = avertissement
severity-note = remarque
finding-help = aide : { $help }
finding-also-at = voir aussi { $place }
rank-list = { $count ->
    [1] rang { $list }
   *[other] rangs { $list }
}
