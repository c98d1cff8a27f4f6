## Where a program runs

machine-own = この コンピュータ
machine-simulated = 模擬 クラスタ
machine-hint = プログラムの実行先とスレッド数
machine-own-idea = 時間は実測値です。各ランクはこのコンピュータのコアを共有します。
machine-simulated-idea = プログラムは実際に動きますが、時計は模擬です。各ランクに1コアがあり、メッセージには「レイテンシ + バイト数 / 帯域幅」の時間がかかります。
machine-named = マシン
machine-named-default = 標準的なクラスタ
machine-named-ethernet = EthernetでつないだPC
machine-named-supercomputer = スーパーコンピュータ
machine-named-classroom = 計算しやすい値
machine-named-custom = 独自の値
figure-coresPerNode = ノードあたりのコア数
figure-latencyUs = レイテンシ（µs）
figure-bandwidthGBs = 帯域幅（GB/s）
figure-localLatencyUs = ノード内レイテンシ（µs）
figure-localBandwidthGBs = ノード内帯域幅（GB/s）
threads = ランクあたりのスレッド数
bad-cores = 「{ figure-coresPerNode }」は{ $least }〜{ $most }の整数にしてください。`{ $text }`は使えません。
bad-figure = { $figure ->
    [latencyUs] 「{ figure-latencyUs }」
    [bandwidthGBs] 「{ figure-bandwidthGBs }」
    [localLatencyUs] 「{ figure-localLatencyUs }」
   *[localBandwidthGBs] 「{ figure-localBandwidthGBs }」
}は{ $least }〜{ $most }の数にしてください。`{ $text }`は使えません。
bad-threads = スレッド数は1〜{ $most }にしてください。`{ $text }`は使えません。
bad-cluster = アドレスの`{ $text }`はマシンではありません。`{ $names }`のどれか、または有効な値をJSONで書いてください。
too-many-for-this-computer = このコンピュータで動くのは{ $most }ランクまでです。模擬クラスタをやめるには、ランク数を減らしてください。
link-bad-machine = このリンクのクラスタまたはスレッド数は不正です。
status-simulated = { $time }で終了（模擬時間）
axis-simulated = 模擬時間
output-simulated = 時間は模擬です
fact-simulated = 模擬時間
fact-cluster = 模擬クラスタ（{ $cores }コア/ノード、{ $latency }、{ $bandwidth }）
timeline-from-simulated = { $time }（模擬）
unit-rate = { $size }/s

## Studies

study = スケーリング調査
study-strong = 強スケーリング
study-weak = 弱スケーリング
study-ping-pong = ピンポン
study-collective = アルゴリズム
study-strong-idea = 同じ問題でランク数を増やしながら、高速モードで実行時間を測ります。スレッド数とサイズのリストは任意で、値ごとに曲線を描きます。
study-weak-idea = ランク数とともに大きくなる問題で実行時間を測ります。プログラムが自分で問題を大きくしない場合は、1コア分のサイズを入力してください。
study-ping-pong-idea = 2つのランクがメッセージを往復させる、付属のプログラムを実行します。
study-collective-idea = 1つの集団通信を各アルゴリズムで測る、付属のプログラムを実行します。
study-start = 測定
study-progress = { $count }件中{ $done }件を測定
study-cores = コア数（ランク × スレッド）
study-sizes = 問題サイズ
study-size-per-core = 1コアでのサイズ
study-bytes = バイト数
study-message-size = メッセージサイズ
study-call = 集団通信
study-against = 横軸
study-channel = サイズの渡し方
channel-arguments = 引数
channel-stdin = 標準入力
channel-flags = コンパイラフラグ
study-pattern = 渡す文字列
study-growth = 仕事量の増え方
study-log = 対数軸
study-keep = 比較用に残す
study-keep-hint = この曲線を残し、プログラムやマシンを変えて再測定すると、両方を表示します
study-drop = ほかを消す
study-csv = 測定値を表として保存
study-between-nodes = ノード間
study-within-node = ノード内
study-bad-number = `{ $text }`は1〜{ $most }の整数ではありません。
study-too-many-numbers = リストに書ける数は{ $most }個までです。
study-too-many-curves = サイズとスレッド数の組み合わせは{ $most }通りまでです。
study-one-list = 複数の値を書けるのは、横軸の量だけです。
study-no-runs = 実行するものがありません。コア数はスレッド数の倍数にしてください。
study-needs-cluster = このコンピュータで動くのは{ $most }ランクまでです。それ以上は、上のバーで「模擬クラスタ」を選んでください。
study-no-placeholder = `{ $text }`のサイズの位置に`{ $placeholder }`を書いてください。
study-too-short = 短すぎて時計で測れませんでした。
measure-time = 時間
measure-speed-up = 速度向上率
measure-efficiency = 効率
measure-bandwidth = 帯域幅
measure-simulated = { $measure }（模擬）
series-size = n = { $size }
series-size-per-core = 1コアでn = { $size }
series-threads = ランクあたり{ $count }スレッド
series-serial = { $name }（逐次部分{ $share }）
legend-simulated = 模擬
legend-timed = 実測
legend-amdahl = アムダールの法則（当てはめ）
explain-strong = 速度向上率は1コアでの時間を複数コアでの時間で割った値で、効率は1コアあたりの速度向上率です。
explain-weak = 各コアの仕事量は同じなので、理想的には時間は一定です。効率は1コアでの時間を複数コアでの時間で割った値です。
explain-base = 測定できた最小のコア数（{ $base }）の効率を100%とみなしています。
explain-amdahl = アムダールの法則は逐次部分が{ $share }のとき最もよく合い、その場合の速度向上率の上限は{ $most }です。
explain-amdahl-none = この測定では逐次部分は見られません。
explain-decline = { $count }コアを超えると時間が再び増えます。アムダールの法則では表せないため、当てはめから除いています。
explain-own-cores = このコンピュータのコア数（{ $cores }）を超えると速くなりません。模擬クラスタでは各ランクに1コアがあります。
explain-size-unused = サイズが結果に影響していないようです。プログラムがサイズを読み、定義し直していないことを確かめてください。
explain-failed = 次の実行は失敗したため、描いていません（{ $runs }）。
explain-ping-pong = 時間は往復の半分です。短いメッセージではほぼレイテンシ、長いメッセージではほぼサイズを帯域幅で割った値になります。
explain-collective = データ量{ $size }の呼び出し1回で、最後のランクが終わるまでの時間です。
explain-collective-by-size = { $ranks }ランクでの呼び出し1回で、最後のランクが終わるまでの時間です。

## Where the time went

spent = 時間の内訳
spent-needs-cluster = 模擬クラスタで実行すると、どちらのモードでも行ごとの時間とクリティカルパスも表示します。
spent-ranks-title = ランクごとの時間
spent-lines-title = 行ごとの時間
spent-peak = ランク{ $rank }では{ $time }
spent-elsewhere = その他
fact-mean = 全ランクの平均
fact-between-nodes = ノード間{ $size }
legend-transferring = 転送
legend-idle = ほかのランク待ち
legend-node = ノード（{ $count }ランク）
legend-critical = クリティカルパス
describe-spent = { $what }：計算{ $computing }、転送{ $transferring }、待機{ $waiting }
explain-spent = 全ランクの時間のうち、計算が{ $computing }%、転送が{ $transferring }%、待機が{ $waiting }%です。
explain-busiest = 計算が最も長いのはランク{ $rank }の{ $most }で、平均は{ $mean }です。
explain-thin-rows = 細い行は複数のランクの平均です。選ぶとそのランクを表示します。
explain-spent-lines = 計算時間は、そのループの行か、直後の呼び出しの行に数えます。上でランクを選ぶと、そのランクの内訳を表示します。
critical-title = クリティカルパス
explain-critical = 実行の終了時刻はこの連鎖で決まるため、速くする価値があるのはこの上の処理だけです。メッセージに{ $travel }、ランク上で{ $own }かかり、最大は{ $ranks }の{ $most }です。
explain-critical-cut = パスが長すぎるため、最初の部分だけを示しています。
explain-traffic-groups = 1つのマスは送信側{ $count }ランクと受信側{ $count }ランクの合計です。行を選んで拡大すると、個々のランクを表示します。

## Many ranks

look-at = ランクへ移動
overview-call = 呼び出し
overview-values = 全{ $count }ランクの先頭要素：濃いほど大きい
overview-times = 全{ $count }ランクの呼び出し時間：濃いほど長い
legend-thin = ほかのランク：呼び出し中が多いほど濃い
explain-goes-out-of-view = 表示中のランクには、`{ $name }`から来た記録済みの要素がありません。
explain-only-in-view = これは表示中のランクだけの話です。
explain-op-many = `{ $op }`は{ $ranks }の値を組み合わせます。
explain-chosen-from = 結果は{ $ranks }の値です。
explain-round-many = ラウンド{ $number }のメッセージは{ $count }個です。ランク{ $rank }のものを色で示し、細い行は複数のランクをまとめています。
output-other-ranks = ほかのランクを表示（{ $first }〜{ $last }の{ $count }個）
