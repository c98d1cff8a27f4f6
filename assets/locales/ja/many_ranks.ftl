shared-across-nodes = { $function }には同じノード上のランクが必要ですが、ランク{ $rank }はnode{ $node }に、ランク{ $other }はnode{ $other_node }にあります
    .help = ノード間でメモリは共有されません。MPI_Comm_split_typeとMPI_COMM_TYPE_SHAREDでノードごとのコミュニケータを作り、その上でウィンドウを確保してください。

deadlock-of-many-on-absent = デッドロック：ランク{ $ranks }が{ $function }で、終了済みのランク{ $absent }を待っています
    .help = { deadlock-on-absent.help }
many-wait-to-receive = ランク{ $ranks }は{ $line }行目の{ $function }で、{ $peer ->
    [none] 任意のランク
   *[other] ランク{ $peer }
}からのメッセージ{ $tag ->
    [none] { "" }
   *[other] （タグ{ $tag }）
}を待っています。
many-wait-to-send = ランク{ $ranks }は{ $line }行目の{ $function }で、ランク{ $peer }がメッセージを受信するのを待っています。
many-wait-for-others = ランク{ $ranks }は{ $line }行目の{ $function }で、ランク{ $peers }を待っています。
many-wait-for-one-each = ランク{ $ranks }は{ $line }行目の{ $function }で、それぞれ1つのランクを待っています：{ $pairs }。
many-wait-inside-collective = ランク{ $ranks }は{ $line }行目の{ $function }の中で互いを待っています。
    .help = 集団通信には、全ランクが同じコミュニケータ、ルート、データ量を渡す必要があります。検査モードはこれらを比較します。
many-wait-in-ring = ランク{ $ranks }は{ $line }行目の{ $function }で、輪になってそれぞれ次のランクを待っています：{ $ring }。
many-would-wait-in-ring = ランク{ $ranks }は{ $line }行目の{ $function }で、輪になってそれぞれ次のランクを待つことになります：{ $ring }。
call-likewise = ランク{ $ranks }はランク{ $rank }と同じ呼び出しをしています。
waits-grouped = 同じように待つランクは1つにまとめて表示

fact-rounds-cut = 以降のラウンドは記録されていません
algorithm-default = 既定
algorithm-scatter-allgather-idea = ScatterとAllgather：ルートがバッファを分割して配り、ランクどうしで断片を交換します。
algorithm-rabenseifner-idea = Rabenseifnerのアルゴリズム：各ランクがバッファの断片を1つずつ集約し、その後で断片をつなぎ合わせます。
algorithm-recursive-halving-idea = 再帰的半減：ラウンドごとに手持ちの半分を相手に渡し、残りの半分を集約します。
algorithm-bruck-idea = Bruckのアルゴリズム：ブロックを束ねて中継し、ラウンドごとに相手との距離を2倍にします。
