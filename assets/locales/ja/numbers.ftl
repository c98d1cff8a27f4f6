unset-used = { $expression ->
    [none] 一度も設定されていない値が使われています
   *[other] 一度も設定されていない`{ $expression }`が使われています
}
    .help = この行より前に、すべてのランクで値を設定してください。ローカル変数や`malloc`、`new`で得た領域の初期値は不定です。また、MPIがバッファに書き込むのは、何かを受信するランクだけです。
unset-printed = 一度も設定されていない値が出力されています
    .help = `np.empty`の中身は不定です。また、MPIがバッファに書き込むのは、何かを受信するランクだけです。`np.zeros`を使うか、すべての要素を設定してください。
unset-reduced = { $function }が{ $index ->
    [none] `{ $name }`
   *[other] `{ $name }`の要素{ $index }
}を演算に使いますが、ランク{ $rank }では一度も設定されていません
    .help = リダクションは、すべてのランクのすべての要素を使います。加えるものがないランクも、総和なら0のような単位元を渡す必要があります。
unset-accumulated = ランク{ $rank }のウィンドウで、一度も設定されていないメモリに累算しています
    .help = エポックを始める前に、ウィンドウのメモリに初期値を設定してください。
unset-argument = { $function }が、一度も設定されていない`{ $name }`を読みます
    .help = この引数は入力なので、呼び出しの前に値が必要です。
unset-since = この値は、ランク{ $rank }が{ $line }行目で{ $made ->
    [declared] 初期値なしに宣言した
    [empty] `np.empty`により作った
   *[allocated] 初期化せずに確保した
}{ $name ->
    [none] メモリ
   *[other] `{ $name }`
}に由来します。
unset-travelled = MPIを通じてランク{ $rank }に届きました。
legend-unset = 未設定

arithmetic-overflows = { $sum }は{ $exact }で、{ $held ->
    [int] `int`
   *[long] `long`
}に収まりません。プログラムは{ $wrapped }として続行します。
    .help = { $held ->
        [int] `long`を使い、`(long) a * b`のように演算の前に変換してください。
       *[long] `double`を使うか、途中で数を小さくしてください。
    }桁あふれを意図した計算には、符号なしの型を使います。
mixing-overflows = { $sum }は符号付きの型`{ $held }`に収まらず、上位の桁が捨てられます
    .help = ハッシュや乱数生成器では意図どおりですが、Cでこの動作が定義されるのは、符号なしの型と`-fwrapv`の場合だけです。最適化すると結果が変わることがあります。
reduction-overflows = { $function }で{ $datatype }がオーバーフローします。{ $index ->
    [none] {""}
   *[other] 要素{ $index }の
}{ $op }の結果は{ $exact ->
    [none] 非常に大きな値
   *[other] { $exact }
}ですが、プログラムが受け取るのは{ $wrapped }です
    .help = ランクがいくつあっても、結果の型はオペランドと同じです。バッファとデータ型に、64ビット整数や`double`などの広い型を使ってください。

container-as-bytes = { $function }が`{ $held }`である`{ $name }`を{ $datatype }としてコピーします
    .help = このオブジェクトが持つのは要素のアドレスで、他のランクでは意味がありません。`size()`を送ってから`data()`を送り、受信側では先に大きさを合わせてください。
foreign-pointer = { $started }が他のランクから運んできたポインタ`{ $name }`をたどっています
    .help = 送られたのはアドレスだけで、メモリはランクごとに別です。このランクで領域を確保し、ポインタの指す先を送ってください。行ポインタの配列で作った行列は、行ごとに送るか、全行を一つの領域に置きます。
array-orders-differ = { $name ->
    [none] 配列
   *[other] `{ $name }`
}はメモリ上で列ごとに並んでいるため、{ $other ->
    [none] 相手の配列
   *[other] `{ $other }`
}の同じ添字の要素と対応しません
    .help = MPIはストライドを無視してメモリを運び、`.T`はストライドだけを変えます。`np.ascontiguousarray`か`.copy()`を使ってください。
array-sent-by-columns = { $name ->
    [none] 配列
   *[other] `{ $name }`
}は、メモリ上の並びのとおり列ごとに送られます
    .help = 受信側が行ごとの並びを期待しているなら、`np.ascontiguousarray`の結果を送ってください。
array-has-gaps = { $name ->
    [none] 配列
   *[other] `{ $name }`
}は飛び飛び、または逆順のビューですが、MPIには連続したメモリが必要です
    .help = `.copy()`を送ってください。受信するときは、別の配列に受けてからスライスに代入するか、`Create_vector`でスライスを表します。

same-random-numbers = { $count }個のランクが同じ乱数を引き、{ $line }行目で同じ結果を渡しています
    .help = シードが同じなら乱数も同じなので、ランクを増やしても意味がありません。時刻はどのランクでも同じで、シードを設定しないCプログラムのシードも同じです。シードにランク番号を足してください。
