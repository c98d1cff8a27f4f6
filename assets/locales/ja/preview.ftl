# Japanese: a model-written translation.

preview-file = 表示するファイル
preview-empty = このファイルは空です。
preview-too-large = ファイルが大きすぎて表示できません。上限は{ $mebibytes } MiBです。ダウンロードはできます。
preview-damaged = ブラウザがこの画像を読み込めません。ヘッダと、プログラムがファイルを閉じたことを確認してください。
preview-not-netpbm = PBM・PGM・PPM画像の先頭（P1〜P6、幅と高さ、最大値）になっていません。
preview-out-of-range = { $row }行目に値{ $value }がありますが、ヘッダで許されるのは0〜{ $most }です。
preview-cut-short = ヘッダでは{ $width } × { $height }ピクセルですが、ファイルには{ $found }ピクセルしかありません。
preview-curves = グラフ
preview-heat-map = ヒートマップ
preview-cells = 表
preview-size = { $rows }行、{ $columns }列
preview-range = 暗い色は{ $least }、明るい色は{ $most }です。
preview-first-cells = 最初の行と列だけを表示しています。
