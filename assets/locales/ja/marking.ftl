rule-only = データの転送には{ $way ->
    [collective] 集団
    [point-to-point] 1対1
   *[one-sided] 片側
  }通信だけを使ってください。
rule-without = データの転送に{ $way ->
    [collective] 集団
    [point-to-point] 1対1
   *[one-sided] 片側
  }通信を使わないでください。
rule-same-way = 演習が扱う種類の通信（集団、1対1、片側）を使ってください。
rule-most-calls = データを転送する呼び出しは、各ランクで{ $most }回までです。
rule-nonblocking = 送信はすべてノンブロッキングにしてください。
rule-derived-type = 派生データ型でデータを転送してください。
rule-require = `{ $name }`を呼び出してください。
rule-forbid = `{ $name }`は呼び出さないでください。
rule-communicates = 他のランクのデータは、自分で計算せずに受信してください。
rule-balanced = 処理を分担してください。1つのランクがすべてを行っても、各ランクが同じ処理を繰り返してもいけません。
mark-wrong-line = ランク{ $rank }は`{ $expected }`と出力するはずですが、`{ $found }`と出力しています。
mark-missing-line = ランク{ $rank }は`{ $expected }`と出力するはずですが、その行がないか、順序が違います。
mark-spare-line = ランク{ $rank }は`{ $found }`も出力していますが、これは余分な結果です。
mark-wrong-file = ファイル`{ $name }`の内容が正しくありません。
mark-not-received = ランク{ $rank }は値{ $expected }を受信するはずですが、その値がないか、順序が違います。
mark-not-heard = ランク{ $rank }の結果にはランク{ $sender }のデータが必要ですが、それを届けるメッセージがありません。
mark-messages-unused = 別の値が届いても出力が変わらないため、結果はメッセージから得られたものではありません。
mark-other-way = { $line }行目は`{ $name }`でデータを転送していますが、この演習では{ $way ->
    [collective] 集団
    [point-to-point] 1対1
   *[one-sided] 片側
  }通信は使えません。
mark-forbidden-call = { $line }行目の`{ $name }`は、この演習では使えません。
mark-too-many-calls = { $line }行目の`{ $name }`は余分です。データを転送する呼び出しは、各ランクで{ $most }回までです。
mark-blocking-send = { $line }行目の`{ $name }`はブロッキングですが、送信はすべてノンブロッキングにする必要があります。
mark-no-derived-type = 派生データ型でデータを転送する呼び出しがありません。
mark-no-work = 分担すべき処理をどのランクも行っていません。
mark-one-rank-works = 処理を分担するはずですが、ランク{ $rank }が{ $percent }%を行っています。
mark-work-repeated = 処理を分担するはずですが、各ランクが繰り返しています。ランク{ $rank }は、1ランクだけの場合の{ $percent }%を行っています。
mark-not-tried = 他の2件がすでに上限に達したため、このケースは実行していません。
mark-not-recorded = このケースの結果が演習に記録されていません。学生用のコピーを作り直してください。
mark-solution-breaks-rule = 演習の模範解答自体が規則に反しています。
mark-solution-unbalanced = 演習は処理の分担を求めていますが、このケースでは模範解答が分担していません。
lesson-unknown-function = `{ $name }`はMPIの関数ではありません。Cでの名前を書いてください。
lesson-unused-number = `{ $name }`は、このケースの`args`にも`stdin`にもありません。
