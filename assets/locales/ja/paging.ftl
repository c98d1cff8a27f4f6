# Japanese: a model-written translation.

memory-full = { $ranks }個のランクが、使用できる { $mebibytes } MiB のメモリを使い切ったため（1ランクあたり約 { $each } MiB）、プログラムを停止しました
    .help = ランク数を減らすか問題を小さくするか、各ランクが配列の自分の部分だけに書き込むようにしてください。ランクが書き込まないメモリは数えません。
