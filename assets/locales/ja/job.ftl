# Japanese: a model-written translation.

too-many-ranks = { $ranks }ランクが指定されましたが、ラボの上限は{ $limit }です
    .help = ランク数を減らすか、「クラスタで実行」でプロジェクトをダウンロードしてください。
time-limit = 制限時間の{ $seconds }秒でプログラムを停止しました
    .help = 無限ループがないか確認してください。単に時間がかかるだけなら、高速モードにするか入力を小さくします。
output-limit = 出力が{ $mebibytes } MiBを超えたため、プログラムを停止しました
    .help = 無限ループがないか確認するか、出力を減らしてください。
memory-limit = ランク全体で { $gibibytes } GiB を超えるメモリを要求したため、プログラムを停止しました
    .help = ランク数を減らすか配列を小さくするか、各ランクが自分の部分だけを確保するようにしてください。
python-cannot-wait = Python には共有メモリか JavaScript Promise Integration が必要ですが、このページにはどちらもありません
    .help = ラボを専用のタブで開くか、Chrome 137、Firefox 153、Safari 27 以降を使ってください。C と C++ はここでも動きます。
cannot-wait-here = このブラウザでは、`catch` ブロックの中や深い再帰の中でランクが待つことはできません
    .help = プログラムの誤りではありません。ラボを専用のタブで開くか、Chrome 137、Firefox 153、Safari 27 以降を使ってください。
no-room-to-start = ブラウザに{ $ranks }個のランクを起動する余裕がありません（{ $reason }）
    .help = ランク数や静的配列を減らすか、ほかのタブを閉じて、もう一度実行してください。
runtime-out-of-memory = メッセージとリクエストのためのメモリが、このランクで尽きました
    .help = 受信より速く送信し続けるループや、リクエストを開始したまま完了しないループがないか確認してください。
worker-died = ラボのワーカーが異常終了しました（{ $reason }）
    .help = プログラムの誤りではありません。もう一度実行すると、新しいワーカーが起動します。
guest-refused = このブラウザは、コンパイルしたプログラムを実行できません（{ $reason }）
    .help = プログラムの誤りではありません。最新のChromeかFirefoxを試してください。
runner-not-loaded = ラボのプログラム実行部を読み込めませんでした（{ $reason }）
    .help = 接続を確認して、もう一度実行してください。ラボが更新されていた場合は、再読み込みします。
no-shared-memory = 共有メモリが指定されましたが、クロスオリジン分離されたページでしか使えません
    .help = トランスポートを`auto`のままにするか、ラボを単独のタブで開いてください。
