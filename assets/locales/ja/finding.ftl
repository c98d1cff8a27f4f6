# Japanese: a model-written translation.

severity-error = エラー
severity-warning = 警告
severity-note = 補足
finding-help = 対処：{ $help }
finding-also-at = 関連：{ $place }
rank-list = ランク{ $list }
