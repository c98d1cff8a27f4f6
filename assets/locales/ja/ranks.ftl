# Japanese: a model-written translation.

collectives-differ = ランク{ $other }が{ $other_function }を呼ぶところで、ランク{ $rank }は{ $function }を呼んでいます
    .help = コミュニケータの全ランクが、同じ集団通信を同じ順序で呼ぶ必要があります。`if (rank == …)`の中や、ランクによって回数の違うループの中に集団通信がないか確認してください。
collective-never-joined = ランク{ $rank }は{ $function }を呼びますが、ランク{ $absent }は呼びません
    .help = 送信側か受信側かにかかわらず、コミュニケータの全ランクが各集団通信を呼ぶ必要があります。
roots-differ = { $function }のルートが、ランク{ $rank }では{ $root }、ランク{ $other }では{ $other_root }です
    .help = 全ランクが同じルートを指定します。呼び出す側自身のランクではありません。
ops-differ = { $function }の演算が、ランク{ $rank }では{ $op }、ランク{ $other }では{ $other_op }です
    .help = 全ランクが同じ演算を指定します。結果が2つ必要なら、2回呼んでください。
amounts-differ = { $function }で、ランク{ $sender }は{ $sent_count } × { $sent_type }（{ $sent_bytes }バイト）を送信しますが、受信するランク{ $receiver }の指定は{ $expected_count } × { $expected_type }（{ $expected_bytes }バイト）です
    .help = 集団通信では両者の量が一致しなければなりません。個数は合計ではなく、1つのランクとやり取りする量です。
reduction-lengths-differ = { $function }で、ランク{ $sender }は{ $sent_count } × { $sent_type }（{ $sent_bytes }バイト）を渡しますが、ランク{ $receiver }は{ $expected_count } × { $expected_type }（{ $expected_bytes }バイト）を演算します
    .help = リダクションは要素ごとの演算なので、全ランクが同じ個数とデータ型を指定します。
collective-types-differ = { $function }で、ランク{ $sender }は{ $sent_count } × { $sent_type }を送信しますが、受信するランク{ $receiver }の指定は{ $expected_count } × { $expected_type }です
    .help = MPIは値を変換しません。両側で基本型の並びが同じでなければなりません。
collective-type-names-differ = { $function }で、ランク{ $sender }は{ $sent_type }を送信しますが、受信するランク{ $receiver }の指定は{ $expected_type }です
    .help = ここでは同じ表現ですが、別のマシンでもそうとは限りません。両側で同じデータ型を使ってください。

deadlock-in-circle = デッドロック：ランク{ $ranks }が{ $count ->
        [1] 自分自身
       *[other] 互い
    }を待っています
    .help = 待っているランクは、相手が必要とする呼び出しに進めません。片方の順序を変えるか、MPI_Sendrecvかノンブロッキング通信を使ってください。
deadlock-on-absent = デッドロック：ランク{ $rank }が{ $function }で、終了済みのランク{ $absent }を待っています
    .help = 受信には同じコミュニケータとタグの送信が、送信には受信が、集団通信には全ランクでの呼び出しが必要です。
waits-to-receive = ランク{ $rank }は{ $line }行目の{ $function }で、{ $peer ->
    [none] 任意のランク
   *[other] ランク{ $peer }
}からのメッセージ{ $tag ->
    [none] { "" }
   *[other] （タグ{ $tag }）
}を待っています。
waits-to-send = ランク{ $rank }は{ $line }行目の{ $function }で、ランク{ $peer }がメッセージを受信するのを待っています。
waits-for-others = ランク{ $rank }は{ $line }行目の{ $function }で、ランク{ $peers }を待っています。
waits-likewise = ランク{ $ranks }も同じ行で待っています。
waits-in-finalize = ランク{ $ranks }はMPI_Finalizeに達しています。
has-ended = ランク{ $ranks }は終了しています。
request-started-at = そのリクエストは{ $line }行目の{ $function }のものです。
polls-in-vain = ループは同じ状態でポーリングを繰り返しており、メッセージが届かない限り終わりません。
too-large-to-buffer = これもバッファリングの問題です。メッセージは{ $bytes }バイトですが、ラボが標準送信をバッファリングするのは{ $kibibytes } KiBまでです。
    .help = 小さなメッセージなら動くように見えますが、MPIはバッファリングを保証しません。
near-miss-tag = ランク{ $sender }は{ $line }行目で送信していますが、タグは{ $sent }です。ランク{ $rank }が待っているのはタグ{ $wanted }です。
    .help = 送信と受信のタグをそろえるか、MPI_ANY_TAGで受信してください。
near-miss-source = ランク{ $sender }は{ $line }行目で送信していますが、ランク{ $rank }が指定した送信元は{ $wanted }です。
    .help = 送信元には、送信側のランクかMPI_ANY_SOURCEを指定します。
near-miss-communicator = ランク{ $sender }は{ $line }行目で送信していますが、ランク{ $rank }の受信とはコミュニケータが違います。
    .help = メッセージがコミュニケータの外に届くことはありません。
near-miss-collective = ランク{ $sender }は{ $line }行目で集団通信を呼びましたが、ランク{ $rank }は参加していません。
    .help = 受信は集団通信とは対応しません。全ランクがその集団通信を呼ぶ必要があります。
near-miss-destination = ランク{ $sender }は{ $line }行目で該当するメッセージを送信していますが、宛先はランク{ $rank }ではなくランク{ $receiver }です。
    .help = その送信の宛先を確認してください。
ranks-of-world = これらはMPI_COMM_WORLDでのランクです。この呼び出しのコミュニケータでは番号が異なります。
schedule-not-followed = プログラムが、指定された順序どおりに進みませんでした。それが原因かもしれません。
more-ranks-wait = ほかに{ $count }個のランクが待っています。

needs-send-buffered = ランク{ $rank }の{ $function }が戻ったのは、メッセージがバッファリングされたからにすぎません。そうでなければデッドロックします：
    .help = 標準送信は受信を待つことがあり、クラスタでは数KiB以上で実際に待ちます。片方で先に受信するか、MPI_SendrecvかMPI_Isendを使ってください。
needs-loose-collective = ランク{ $rank }の{ $function }が戻ったのは、ほかのランクを待たなかったからにすぎません。待てばデッドロックします：
    .help = どの集団通信も、全ランクが呼ぶまで待つことがあります。集団通信と送受信の順序を、全ランクでそろえてください。
would-wait = ランク{ $rank }は{ $line }行目の{ $function }で、ランク{ $peer }を待つことになります。
sends-pile-up = ランク{ $rank }の{ $function }が、ランク{ $peer }の受信より{ $messages }メッセージ（{ $mebibytes } MiB）先行しています
    .help = MPIはすべてをバッファリングする必要があり、クラスタでは遅くなったりメモリが尽きたりします。MPI_Ssendを使うか、受信側からときどき応答させてください。
hashes-differ = 複数のランクが文字列に`hash`を使っており、ここではその結果が他のランクに関わります。同じ文字列でも、ハッシュ値はランクごとに異なります。
    .help = すべてのプロセスにPYTHONHASHSEEDを設定しない限り、Pythonはプロセスごとに異なるソルトで文字列をハッシュします。`zlib.crc32(word.encode())`のような固定の関数を使ってください。
set-orders-differ = 複数のランクが、同じ文字列の集合の要素をその集合の順序で取り出しています。この順序はランクごとに異なることがあります。
    .help = すべてのプロセスにPYTHONHASHSEEDを設定しない限り、Pythonはプロセスごとに異なるソルトで文字列をハッシュします。ランク間で順序をそろえる必要があれば、`sorted`を使ってください。
race-harmless = ランク{ $rank }の{ $function }はランク{ $taken }のメッセージを受けましたが、MPI_ANY_SOURCEなのでランク{ $other }のものを受ける可能性もありました
    .help = 順序が関係なければ問題ありません。送信元はステータスで分かります。
run-failing-schedule = 失敗する順序で実行
race-fails = ランク{ $rank }の{ $function }はランク{ $taken }のメッセージを受けましたが、MPI_ANY_SOURCEなのでランク{ $other }のものを受けることもあり、その場合は失敗します：
    .help = どのメッセージが先に届くかは運しだいです。送信元を指定するか、目的の違うメッセージには別のタグを付けてください。
