# Greek: a model-written translation.

severity-error = σφάλμα
severity-warning = προειδοποίηση
severity-note = σημείωση
finding-help = βοήθεια: { $help }
finding-also-at = δείτε επίσης { $place }
rank-list = { $count ->
    [1] διεργασία { $list }
   *[other] διεργασίες { $list }
}
